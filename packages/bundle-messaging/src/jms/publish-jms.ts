import { defineProcessor, property, type FlowFile } from '@headrace/sdk';
import { PublishStep } from '../common/publish-step.ts';
import { recordBodies } from '../common/records.ts';
import { factoryOption } from './connection-factory.ts';
import { destinationOf } from './destination.ts';
import type { JmsLabel } from './encode.ts';
import { connectionOf, jmsProperties, validateConnection } from './jms-properties.ts';

export default defineProcessor({
  type: 'org.apache.nifi.jms.processors.PublishJMS',
  summary: 'Sends each FlowFile, or each of its records, to a JMS queue or topic, and waits for the broker to take it.',
  details: 'See [Messaging](../messaging.md).',
  differences: [
    'Delivery mode, priority and expiry come from each FlowFile alone. In NiFi they carry over to later messages.',
    'A property whose value does not suit its `.type` is sent as text, and a `jms_replyTo` that says neither "queue" nor "topic" as a queue. NiFi drops both.',
    'If `failure` is auto-terminated, a broker that is out of reach rolls the transaction back.',
  ],
  effect: 'writes',
  properties: {
    ...jmsProperties,
    bodyType: property.oneOf('Message Body Type', ['bytes', 'text'], {
      default: 'bytes',
      formerly: 'message-body-type',
      description: 'Whether to send a BytesMessage or a TextMessage. Records are always sent as bytes.',
    }),
    allowsAnyName: property.boolean('Allow Illegal Characters in Header Names', {
      default: 'false',
      formerly: 'allow-illegal-chars-in-jms-header-names',
      description: 'Also sends attributes with `.` or `-` in their names.',
    }),
    headerNames: property.regex('Attributes to Send as JMS Headers', {
      default: '.*',
      formerly: ['attributes-to-send-as-jms-headers-regex', 'Attributes to Send as JMS Headers (Regex)'],
      description: 'The attributes to send. The attribute `x.type` gives the type of `x`, such as `integer`.',
    }),
    batchSize: property.tuning('Maximum Batch Size'),
  },
  dynamic: factoryOption,
  relationships: ['success', 'failure'],
  validate: validateConnection,
  create(values, context) {
    const { reader, writer, headerNames, allowsAnyName } = values;
    const factory = connectionOf(values, context);
    const isSent = (name: string): boolean =>
      (allowsAnyName || name.endsWith('.type') || !/[-.]/.test(name)) && headerNames.matches(name);
    const labelOf = (flowFile: FlowFile): JmsLabel => ({
      destination: destinationOf(values.destination(flowFile), values.kind),
      charset: values.bodyType === 'text' && !reader ? values.charset(flowFile) : undefined,
      attributes: new Map(Object.entries(flowFile.attributes).filter(([name]) => isSent(name))),
    });
    return new PublishStep<JmsLabel>(
      {
        connect: async () => (await import('./sender.ts')).JmsSender.open(factory),
        labelOf,
        parts: reader && {
          progressAttribute: `${context.id}.read.failed.index`,
          of: (flowFile) => recordBodies(reader, writer!, flowFile, context),
        },
      },
      context,
    );
  },
});
