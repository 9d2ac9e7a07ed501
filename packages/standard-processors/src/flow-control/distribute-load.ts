import { defineProcessor, property } from '@headrace/sdk';

const NAMES = ['distribute.load.relationship'];

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.DistributeLoad',
  summary: 'Deals FlowFiles out to numbered relationships in turn.',
  details:
    'As in NiFi Stateless, a connection is never full. So `next available` is the same as `round robin`, ' +
    'and `overflow` always picks the first relationship.',
  properties: {
    count: property.integer('Number of Relationships', {
      description: 'The relationships are named from 1 to this.',
      default: '1',
      min: 1,
      max: 10_000,
    }),
    strategy: property.oneOf('Distribution Strategy', ['round robin', 'next available', 'overflow'], {
      description: 'How the relationship is picked.',
      default: 'round robin',
      unsupported: { 'load distribution service': 'it needs a service written in Java; give weights instead' },
    }),
    hosts: property.tuning('Hostnames', { description: 'It applied only to a load distribution service.' }),
    service: property.tuning('Load Distribution Service ID', { description: 'It applied only to that strategy.' }),
  },
  dynamic: property.integer('A relationship, with the number of FlowFiles that it gets in each turn', { min: 1 }),
  relationships: ({ count }) => numbered(count),
  writes: { 'distribute.load.relationship': 'The relationship that the FlowFile went to.' },

  validate({ count, dynamic }, validation) {
    const relationships = numbered(count);
    for (const name of dynamic.keys()) {
      if (!relationships.includes(name)) validation.error(`"${name}" is not a relationship. Use 1 to ${count}.`);
    }
  },

  create({ count, strategy, dynamic }) {
    const relationships = numbered(strategy === 'overflow' ? 1 : count);
    let turn = 0;
    let dealt = 0;
    return (flowFile, to) => {
      const name = relationships[turn]!;
      to[name]!(flowFile.withValues(NAMES, [name]));
      if (++dealt < (dynamic.get(name) ?? 1)) return;
      dealt = 0;
      turn = (turn + 1) % relationships.length;
    };
  },
});

function numbered(count: number): string[] {
  return Array.from({ length: count }, (_, index) => String(index + 1));
}
