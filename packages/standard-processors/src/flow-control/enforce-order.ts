import { defineProcessor, property } from '@headrace/sdk';
import { ORDER_RELATIONSHIPS, OrderStep } from './order-step.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.EnforceOrder',
  summary: 'Passes on the FlowFiles of each group in the order of a numbered attribute.',
  details: 'Connect `wait` back to the processor itself. Waiting FlowFiles are then held, and do not go round.',
  differences: [
    'When no more input can come, a gap is overtaken without waiting for the Wait Timeout.',
    'A FlowFile that comes back from `wait` by way of other processors, and must wait again, is penalized.',
  ],
  serial: true,
  properties: {
    group: property.text('Group Identifier', {
      default: '${filename}',
      formerly: 'group-id',
      expressions: 'flowfile',
      description: 'Each group has its own order.',
    }),
    attribute: property.text('Order Attribute', {
      required: true,
      formerly: 'order-attribute',
      description: 'The name of the attribute that holds the number.',
    }),
    first: property.integer('Initial Order', {
      default: '0',
      formerly: 'initial-order',
      expressions: 'flowfile',
      description: "A group's first number.",
    }),
    last: property.integer('Maximum Order', {
      formerly: 'maximum-order',
      expressions: 'flowfile',
      description: "A group's last number. A higher one fails.",
    }),
    batchCount: property.tuning('Batch Count', { formerly: 'batch-count' }),
    patience: property.duration('Wait Timeout', {
      default: '10 min',
      formerly: 'wait-timeout',
      description: 'How long a FlowFile waits for those before it, until it overtakes them.',
    }),
    memory: property.duration('Inactive Timeout', {
      default: '30 min',
      formerly: 'inactive-timeout',
      description: 'How long a group that does not advance is remembered.',
    }),
  },
  relationships: ORDER_RELATIONSHIPS,
  writes: {
    'EnforceOrder.startedAt': 'When it first arrived, in epoch milliseconds.',
    'EnforceOrder.result': 'The relationship that it took.',
    'EnforceOrder.detail': 'Why it was skipped or failed.',
    'EnforceOrder.expectedOrder': 'The number that was due, if it was another.',
  },
  validate({ patience, memory }, validation) {
    if (patience >= memory) validation.error('Inactive Timeout must be longer than Wait Timeout.');
  },
  create: async (values, context) => new OrderStep(values, context, await context.state()),
});
