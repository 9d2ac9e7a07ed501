import { defineProcessor, FlowFile, formatDataSize, property, type AttributeValue } from '@headrace/sdk';
import type { ConsumeMessage } from 'amqplib';
import { ConsumeStep } from '../common/consume-step.ts';
import { amqpProperties, TEXT_PROPERTIES, validateLogin } from './amqp-properties.ts';
import { formatHeaders, headerText, plainValue } from './headers.ts';

const COPIED = [...TEXT_PROPERTIES, 'deliveryMode', 'priority'] as const;
const NAMES = [...COPIED, 'timestamp', 'routingKey', 'exchange'].map((name) => `amqp$${name}`);
const asList = { headerFormat: ['Comma-Separated String'] };

export default defineProcessor({
  type: 'org.apache.nifi.amqp.processors.ConsumeAMQP',
  summary:
    'Reads a queue of an AMQP 0.9.1 broker, such as RabbitMQ, and acknowledges messages when the flow has committed.',
  details: 'See [Messaging](../messaging.md).',
  differences: [
    'Messages are acknowledged after the commit even with Auto-Acknowledge Messages.',
    "A message's type goes to `amqp$type`. NiFi 2 writes it over `amqp$contentType`.",
    'Headers keep their order. A byte array is written in Base64, and a timestamp in epoch milliseconds.',
  ],
  input: 'forbidden',
  effect: 'reads',
  source: { shareable: true },
  properties: {
    queue: property.text('Queue', { required: true, description: 'It must exist.' }),
    autoAcknowledge: property.boolean('Auto-Acknowledge Messages', {
      default: 'false',
      formerly: 'auto.acknowledge',
      description: 'Either way, messages are acknowledged after the commit.',
    }),
    batchSize: property.integer('Batch Size', {
      default: '10',
      min: 1,
      formerly: 'batch.size',
      description: 'The most messages to take at a time.',
    }),
    prefetch: property.integer('Prefetch Count', {
      default: '0',
      min: 0,
      max: 65_535,
      formerly: 'prefetch.count',
      description: 'The most messages that are not yet acknowledged. With 0, as many as the flow asks for.',
    }),
    headerFormat: property.oneOf(
      'Header Output Format',
      ['Comma-Separated String', 'JSON String', 'FlowFile Attributes'],
      {
        default: 'Comma-Separated String',
        formerly: 'header.format',
        description: 'The first two put all headers in `amqp$headers`.',
      },
    ),
    headerPrefix: property.text('Header Key Prefix', {
      default: 'consume.amqp',
      formerly: 'header.key.prefix',
      when: { headerFormat: ['FlowFile Attributes'] },
      description: 'A header becomes the attribute `<prefix>.<name>`.',
    }),
    separator: property.text('Header Separator', {
      default: ',',
      formerly: 'header.separator',
      when: asList,
      description: 'Stands between headers.',
    }),
    omitsBraces: property.boolean('Remove Curly Braces', {
      default: 'False',
      formerly: 'remove.curly.braces',
      when: asList,
      description: 'Writes `a=1,b=2` in place of `{a=1,b=2}`.',
    }),
    maxSize: property.dataSize('Max Inbound Message Body Size', {
      default: '64 MB',
      expressions: 'environment',
      description: 'A larger message fails the transaction, and stays in the queue.',
    }),
    ...amqpProperties,
  },
  relationships: ['success'],
  writes: {
    'amqp$<property>': 'Each property of the message, such as `amqp$contentType` or `amqp$messageId`.',
    amqp$headers: 'Its headers.',
    amqp$exchange: 'The exchange that it was sent to.',
    amqp$routingKey: 'The key that it was sent with.',
  },
  validate: validateLogin,
  create(values, context) {
    const { headerFormat, headerPrefix, maxSize } = values;

    function headerAttributes(headers: object): Record<string, string> {
      if (headerFormat === 'JSON String') return { amqp$headers: JSON.stringify(headers) };
      if (headerFormat === 'FlowFile Attributes') {
        const present = Object.entries(headers).filter(([, value]) => value !== null);
        return Object.fromEntries(present.map(([name, value]) => [`${headerPrefix}.${name}`, headerText(value)]));
      }
      const list = formatHeaders(headers, values.separator);
      return { amqp$headers: values.omitsBraces ? list : `{${list}}` };
    }

    function flowFileOf({ content, fields, properties }: ConsumeMessage): FlowFile {
      if (content.length > maxSize)
        throw new Error(
          `A message of ${formatDataSize(content.length)} is larger than "Max Inbound Message Body Size".`,
        );
      const seconds = properties.timestamp as number | undefined;
      const flowFile = FlowFile.create(content).withValues(NAMES, [
        ...COPIED.map((name) => properties[name] as AttributeValue),
        seconds && seconds * 1000,
        fields.routingKey,
        fields.exchange,
      ]);
      return properties.headers
        ? flowFile.withAttributes(headerAttributes(plainValue(properties.headers) as object))
        : flowFile;
    }

    return new ConsumeStep<ConsumeMessage, 'success'>(
      {
        batchSize: Math.min(values.batchSize, values.prefetch || Infinity),
        patience: 2000,
        subscribe: async (listener, window) => (await import('./subscription.ts')).subscribe(values, listener, window),
        comesAgain: () => true,
        route: (messages, to) => messages.forEach((message) => to.success(flowFileOf(message))),
      },
      context,
    );
  },
});
