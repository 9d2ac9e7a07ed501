import { Content, defineProcessor, describeError, FlowFile, property } from '@headrace/sdk';
import { ConsumeStep } from '../common/consume-step.ts';
import { refuseCopies } from '../common/copies.ts';
import { packRecords, type RecordMessage } from '../common/records.ts';
import { factoryOption } from './connection-factory.ts';
import { destinationOf } from './destination.ts';
import { ErrorQueue } from './error-queue.ts';
import { connectionOf, jmsProperties, validateConnection } from './jms-properties.ts';
import { decoratorFor, OUTPUT_STRATEGIES } from './output-strategy.ts';
import type { Received } from './subscription.ts';

const ACKNOWLEDGEMENTS = { 1: 'AUTO_ACKNOWLEDGE (1)', 2: 'CLIENT_ACKNOWLEDGE (2)', 3: 'DUPS_OK_ACKNOWLEDGE (3)' };

/** Urgent messages overtake older ones, and a time in the future shows only that the sender's clock is wrong. */
function isNewerThan({ decoded }: Received, time: number): boolean {
  if (decoded instanceof Error) return false;
  const sentAt = Number(decoded.headers.get('jms_timestamp'));
  return sentAt > time && sentAt <= Date.now() && Number(decoded.headers.get('jms_priority')) <= 4;
}

export default defineProcessor({
  type: 'org.apache.nifi.jms.processors.ConsumeJMS',
  summary: 'Reads a JMS queue or topic, and acknowledges messages when the flow has committed.',
  details: 'See [Messaging](../messaging.md).',
  differences: [
    'Every Acknowledgement Mode acknowledges after the commit.',
    'A rollback does not count as a redelivery, so an outage downstream sends nothing to the dead-letter queue of the broker.',
    'An ObjectMessage gives its serialized bytes, where NiFi 2 drops them, and a message without a body gives an empty FlowFile.',
    'Without an error queue, a message that cannot be converted is parked. NiFi drops it.',
    'A message with a bad record goes to `parse.failure` whole, and a change of schema starts a new FlowFile.',
  ],
  input: 'forbidden',
  effect: 'reads',
  source: { shareable: true },
  properties: {
    ...jmsProperties,
    bodyType: property.tuning('Message Body Type', {
      formerly: 'message-body-type',
      description: 'Each message tells its own type.',
    }),
    selector: property.text('Message Selector', {
      expressions: 'environment',
      description: "A condition on headers and properties, such as `region = 'north'`.",
    }),
    acknowledgement: property.oneOf('Acknowledgement Mode', ACKNOWLEDGEMENTS, {
      default: '2',
      description: 'All modes acknowledge after the commit.',
    }),
    isDurable: property.boolean('Durable Subscription', {
      default: 'false',
      formerly: 'Durable subscription',
      expressions: 'environment',
      description: "The broker keeps a topic's messages while the flow is not running.",
    }),
    isShared: property.boolean('Shared Subscription', {
      default: 'false',
      formerly: 'Shared subscription',
      expressions: 'environment',
      description: "Consumers with one subscription name divide a topic's messages between them.",
    }),
    subscription: property.text('Subscription Name', {
      expressions: 'environment',
      description: 'Of a durable or shared subscription.',
    }),
    timeout: property.duration('Timeout', {
      default: '1 sec',
      expressions: 'environment',
      description: 'How long a run that is not continuous waits for a message before it ends.',
    }),
    batchSize: property.integer('Maximum Batch Size', {
      default: '1',
      min: 1,
      description: 'The most messages to take at a time. A larger batch needs fewer commits.',
    }),
    errorQueue: property.text('Error Queue Name', {
      expressions: 'flowfile',
      description: 'Gets the messages that cannot be converted.',
    }),
    output: property.oneOf('Output Strategy', OUTPUT_STRATEGIES, {
      default: 'USE_VALUE',
      formerly: 'output-strategy',
      when: { reader: [] },
      description:
        'The wrapper has the record in `value` and the headers in `_`. The appender adds fields `_<header>`.',
    }),
  },
  dynamic: factoryOption,
  relationships: ['success', 'parse.failure'],
  optionalRelationships: ['parse.failure'],
  writes: {
    jms_messageId: 'The identifier of the message.',
    jms_correlationId: 'Its correlation identifier.',
    jms_type: 'Its JMS type.',
    jms_destination: 'Where it was sent.',
    jms_replyTo: 'Where to answer.',
    jms_deliveryMode: '2 if it is persistent, and otherwise 1.',
    jms_priority: 'From 0 to 9.',
    jms_timestamp: 'When it was sent, in epoch milliseconds.',
    jms_expiration: 'When it expires, or 0.',
    jms_redelivered: 'Whether the broker has sent it before.',
    'jms.messagetype': 'Such as `TextMessage`.',
    'jms.source.destination': 'The Destination Name.',
    '<property>': 'Each property of the message.',
  },
  validate(values, validation) {
    validateConnection(values, validation);
    if (values.kind === 'TOPIC' && (values.isDurable || values.isShared) && !values.subscription)
      validation.error('A durable or shared subscription needs a "Subscription Name".', 'missing-property');
  },
  create(values, context) {
    const { reader, writer, selector, subscription } = values;
    const factory = connectionOf(values, context);
    const origin = { 'jms.source.destination': values.destination() };
    const { name, isTopic } = destinationOf(values.destination(), values.kind);
    const [isDurable, isShared] = [isTopic && values.isDurable, isTopic && values.isShared];
    if (isDurable && !isShared && !factory.clientId)
      throw new Error('A durable subscription that is not shared needs a "Connection Client ID".');
    if (isTopic && (!isShared || factory.clientId))
      refuseCopies(context, 'Use a shared subscription without a "Connection Client ID".');
    const interest = { name, isTopic, isDurable, isShared, selector, subscription };
    const charset = values.charset();
    const errorQueue = values.errorQueue?.() ? new ErrorQueue(factory, values.errorQueue()) : undefined;

    function convert({ decoded, encoded }: Received): RecordMessage | [] {
      try {
        if (decoded instanceof Error) throw decoded;
        const { body, headers, type } = decoded;
        const flowFile = FlowFile.create(typeof body === 'string' ? Content.fromText(body, charset) : body)
          .withValues([...headers.keys()], [...headers.values()])
          .withAttributes({ ...origin, 'jms.messagetype': type });
        return { flowFile, decorate: decoratorFor(values.output, headers) };
      } catch (error) {
        if (errorQueue) context.log.warn(`A message goes to the error queue. ${describeError(error)}`);
        if (errorQueue) errorQueue.add(encoded, context.transaction);
        else context.park(FlowFile.create(encoded, origin), error);
        return [];
      }
    }

    return new ConsumeStep<Received, 'success' | 'parse.failure'>(
      {
        batchSize: values.batchSize,
        // JMS takes 0 to mean for ever.
        patience: values.timeout || 1000,
        subscribe: async (listener, window) =>
          (await import('./subscription.ts')).subscribe(factory, interest, listener, window),
        comesAgain: () => !isTopic || isDurable,
        isNewerThan,
        async route(received, { success, 'parse.failure': failure }) {
          const messages = received.flatMap(convert);
          if (!reader) return messages.forEach(({ flowFile }) => success(flowFile));
          const format = await writer!.prepare();
          await packRecords(messages, { reader, format, attributes: origin, success, failure }, context);
        },
        close: async () => errorQueue?.close(),
      },
      context,
    );
  },
});
