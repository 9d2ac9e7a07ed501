import { defineProcessor, property, type FlowFile } from '@headrace/sdk';
import { PublishStep, type Sender } from '../common/publish-step.ts';
import { amqpProperties, TEXT_PROPERTIES, validateLogin } from './amqp-properties.ts';
import { parseHeaders } from './headers.ts';
import type { AmqpLabel } from './sender.ts';

const HEADER_SOURCES = { FLOWFILE_ATTRIBUTES: 'FlowFile Attributes', AMQP_HEADERS_ATTRIBUTE: 'AMQP Headers Attribute' };

export default defineProcessor({
  type: 'org.apache.nifi.amqp.processors.PublishAMQP',
  summary:
    'Sends each FlowFile to an exchange of an AMQP 0.9.1 broker, such as RabbitMQ, and waits for its confirmation.',
  details: 'Attributes named `amqp$<property>` become the properties of the message. See [Messaging](../messaging.md).',
  differences: [
    'A message that the broker refuses, or that reaches no queue, goes to `failure`. NiFi reports success.',
    'Messages are persistent unless `amqp$deliveryMode` is 1. In NiFi they are transient unless it is 2.',
    'The braces around `amqp$headers` are not part of any header, and a value may contain `=`.',
  ],
  effect: 'writes',
  properties: {
    exchange: property.text('Exchange Name', {
      default: '',
      expressions: 'flowfile',
      description: 'Empty for the default exchange, where the routing key names a queue.',
    }),
    routingKey: property.text('Routing Key', {
      required: true,
      expressions: 'flowfile',
      description: 'What the exchange chooses queues by.',
    }),
    headerSource: property.oneOf('Headers Source', HEADER_SOURCES, {
      default: 'AMQP_HEADERS_ATTRIBUTE',
      description: 'The attributes that match a pattern, or the list in `amqp$headers`.',
    }),
    headerNames: property.regex('Headers Pattern', {
      required: true,
      expressions: 'environment',
      when: { headerSource: ['FLOWFILE_ATTRIBUTES'] },
      description: 'The attributes to send.',
    }),
    separator: property.text('Header Separator', {
      default: ',',
      formerly: 'header.separator',
      when: { headerSource: ['AMQP_HEADERS_ATTRIBUTE'] },
      description: 'Stands between the headers in `amqp$headers`.',
    }),
    guarantee: property.tuning('Delivery Guarantee', {
      description: 'Every message is confirmed, whatever this says.',
    }),
    ...amqpProperties,
  },
  relationships: ['success', 'failure'],
  validate: validateLogin,
  create(values, context) {
    const { headerNames, separator } = values;

    function labelOf(flowFile: FlowFile): AmqpLabel {
      const textOf = (name: string): string | undefined => flowFile.attribute(`amqp$${name}`);
      const numberOf = (name: string): number | undefined => {
        const text = textOf(name);
        if (text === undefined || /^\d+$/.test(text)) return text === undefined ? undefined : Number(text);
        context.log.warn(`The attribute amqp$${name} is not a whole number, and is left out.`);
        return undefined;
      };
      const timestamp = numberOf('timestamp');
      return {
        exchange: (values.exchange?.(flowFile) ?? '').trim(),
        routingKey: values.routingKey(flowFile),
        options: {
          ...Object.fromEntries(TEXT_PROPERTIES.map((name) => [name, textOf(name)])),
          mandatory: true,
          persistent: numberOf('deliveryMode') !== 1,
          priority: numberOf('priority'),
          timestamp: timestamp && Math.floor(timestamp / 1000),
          headers: headerNames
            ? Object.fromEntries(Object.entries(flowFile.attributes).filter(([name]) => headerNames.matches(name)))
            : parseHeaders(textOf('headers') ?? '', separator),
        },
      };
    }

    const connect = async (): Promise<Sender<AmqpLabel>> => (await import('./sender.ts')).AmqpSender.open(values);
    return new PublishStep<AmqpLabel>({ connect, labelOf, outageRollsBack: true }, context);
  },
});
