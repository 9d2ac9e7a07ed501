import { ambient } from '@headrace/expression';
import { defineProcessor } from '@headrace/sdk';

const NAMES = ['enrichment.group.id', 'enrichment.role'];

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ForkEnrichment',
  summary: 'Sends a FlowFile two ways, marked so that JoinEnrichment can pair them again.',
  properties: {},
  relationships: ['original', 'enrichment'],
  writes: {
    'enrichment.group.id': 'The same on both FlowFiles.',
    'enrichment.role': '`ORIGINAL` or `ENRICHMENT`.',
  },
  create: () => (flowFile, to) => {
    const group = ambient.uuid();
    to.original(flowFile.withValues(NAMES, [group, 'ORIGINAL']));
    to.enrichment(flowFile.child(flowFile.content, NAMES, [group, 'ENRICHMENT']));
  },
});
