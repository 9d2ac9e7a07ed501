import { field, types, type RecordFormat } from '@headrace/records';
import { defineProcessor, FlowFile, property, type Routes } from '@headrace/sdk';
import type { IPublishPacket, QoS } from 'mqtt-packet';
import { ConsumeStep } from '../common/consume-step.ts';
import { refuseCopies } from '../common/copies.ts';
import { appending, extendedBy, packRecords, type RecordMessage } from '../common/records.ts';
import { mqttClientId, mqttProperties, QOS_FORMERLY, QUALITIES, validateMqtt } from './mqtt-properties.ts';

type Relationship = 'Message' | 'parse.failure';

const LARGEST_BATCH = 10_000;
const NAMES = ['mqtt.broker', 'mqtt.topic', 'mqtt.qos', 'mqtt.isDuplicate', 'mqtt.isRetained'];
const FIELDS = [
  field('_topic', types.string),
  field('_topicSegments', types.array(types.string)),
  field('_qos', types.int),
  field('_isDuplicate', types.boolean),
  field('_isRetained', types.boolean),
];
const append = appending(FIELDS);
const extend = extendedBy(FIELDS);

/** A writer with a schema of its own gets the fields too. */
const withFields = (format: RecordFormat): RecordFormat =>
  format.schema ? (Object.create(format, { schema: { value: extend(format.schema) } }) as RecordFormat) : format;

function parseFilter(text: string): string {
  if (text === '' || !/^((\+|[^/#+]*)\/)*(#|\+|[^/#+]*)$/.test(text))
    throw new Error('expected a topic, in which + may stand for one level and a last # for all further levels');
  return text;
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.mqtt.ConsumeMQTT',
  summary: 'Subscribes to MQTT topics, and acknowledges messages when the flow has committed.',
  details:
    'To lose nothing over a restart, set a Client ID, Resume Session, and a Quality of Service of 1 or 2. See [Messaging](../messaging.md).',
  differences: [
    'Messages are acknowledged after the commit. NiFi acknowledges them on arrival.',
    'When the queue is full, it stops reading from the broker. NiFi drops messages.',
    'A message with a bad record goes to `parse.failure` whole, and a change of schema starts a new FlowFile.',
  ],
  input: 'forbidden',
  effect: 'reads',
  source: { listens: true, shareable: true },
  properties: {
    ...mqttProperties,
    group: property.text('Group ID', { description: 'Consumers of one group divide the messages between them.' }),
    filter: property.parsed('Topic Filter', parseFilter, {
      required: true,
      expressions: 'environment',
      description: 'Such as `sensors/+/temperature` or `sensors/#`.',
    }),
    qos: property.oneOf('Quality of Service', QUALITIES, {
      default: '0',
      formerly: QOS_FORMERLY,
      description: 'The highest at which to receive.',
    }),
    addsFields: property.boolean('Add Attributes as Fields', {
      default: 'true',
      formerly: ['add-attributes-as-fields', 'Add attributes as fields'],
      when: { reader: [] },
      description: 'Adds `_topic`, `_topicSegments`, `_qos`, `_isDuplicate` and `_isRetained` to each record.',
    }),
    maxQueueSize: property.integer('Max Queue Size', {
      required: true,
      min: 1,
      description: 'About how many messages may wait in memory, and the most to take at a time.',
    }),
  },
  relationships: ['Message', 'parse.failure'],
  optionalRelationships: ['parse.failure'],
  writes: {
    'mqtt.broker': 'The Broker URI.',
    'mqtt.topic': 'The topic of the message.',
    'mqtt.topic.segment.<n>': 'Each of its levels, from 0.',
    'mqtt.qos': 'The quality of service at which it came.',
    'mqtt.isDuplicate': 'Whether the broker may have sent it before.',
    'mqtt.isRetained': 'Whether it was retained from before the subscription.',
    'record.count': 'The number of records.',
  },
  validate(values, validation) {
    validateMqtt(values, validation);
    if (values.isClean === 'false' && !values.clientId)
      validation.warn('Without a "Client ID", the session is not resumed after a restart, and its messages are lost.');
  },
  create(values, context) {
    const { reader, writer, demarcator, group, addsFields } = values;
    const topic = group ? `$share/${group}/${values.filter}` : values.filter;
    if (!topic.startsWith('$share/')) refuseCopies(context, 'Set a "Group ID".');
    const clientId = mqttClientId(values, context);
    const filter = { topic, qos: Number(values.qos) as QoS };
    const origin = { 'mqtt.broker': values.brokers.text };
    const batchSize = Math.min(values.maxQueueSize, LARGEST_BATCH);

    function convert({ payload, topic, qos, dup, retain }: IPublishPacket): RecordMessage {
      const levels = topic.split('/');
      const flowFile = FlowFile.create(payload)
        .withValues(NAMES, [values.brokers.text, topic, qos, String(dup), String(retain)])
        .withValues(
          levels.map((_, index) => `mqtt.topic.segment.${index}`),
          levels,
        );
      return {
        flowFile,
        decorate: addsFields ? (batch) => append(batch, [topic, levels, qos, dup, retain]) : undefined,
      };
    }

    async function route(packets: readonly IPublishPacket[], to: Routes<Relationship>): Promise<void> {
      if (reader) {
        const prepared = await writer!.prepare();
        const format = addsFields ? withFields(prepared) : prepared;
        const packing = { reader, format, attributes: origin, success: to.Message, failure: to['parse.failure'] };
        return packRecords(packets.map(convert), packing, context);
      }
      if (!demarcator) return packets.forEach((packet) => to.Message(convert(packet).flowFile));
      const content = context.newContent();
      packets.forEach(({ payload }, index) => {
        if (index > 0) content.writeText(demarcator);
        content.write(payload);
      });
      to.Message(FlowFile.create(content.finish(), origin));
    }

    return new ConsumeStep<IPublishPacket, Relationship>(
      {
        batchSize,
        patience: 1000,
        subscribe: async (listener) =>
          (await import('./subscription.ts')).subscribe(values, { clientId, filter, batchSize }, listener),
        comesAgain: ({ qos }) => qos > 0 && values.isClean === 'false',
        route,
      },
      context,
    );
  },
});
