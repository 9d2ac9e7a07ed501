import { compileRegex, type JavaRegex } from '@headrace/java-compat';
import { defineProcessor, describeError } from '@headrace/sdk';
import { consumeProperties, migrateConsumer, type ConsumeValues } from './consume-properties.ts';
import { ConsumeStep } from './consume-step.ts';
import { demarcatedPacker } from './demarcated-packer.ts';
import { MESSAGE_ATTRIBUTES, MessageAttributes } from './message-attributes.ts';
import type { ConsumeRoutes, Packer } from './packer.ts';
import { recordPacker } from './record-packer.ts';

function topicsOf({ topics, topicFormat }: ConsumeValues): string[] | JavaRegex {
  if (topicFormat === 'pattern') return compileRegex(topics.trim());
  const names = topics.split(',').flatMap((name) => name.trim() || []);
  if (names.length === 0) throw new Error('it names no topic');
  return [...new Set(names)];
}

export default defineProcessor({
  type: 'org.apache.nifi.kafka.processors.ConsumeKafka',
  formerly: [
    'org.apache.nifi.processors.kafka.GetKafka',
    'org.apache.nifi.processors.kafka.pubsub.ConsumeKafka',
    'org.apache.nifi.processors.kafka.pubsub.ConsumeKafka_0_10',
    'org.apache.nifi.processors.kafka.pubsub.ConsumeKafka_0_11',
    'org.apache.nifi.processors.kafka.pubsub.ConsumeKafka_1_0',
    'org.apache.nifi.processors.kafka.pubsub.ConsumeKafka_2_0',
    'org.apache.nifi.processors.kafka.pubsub.ConsumeKafka_2_6',
    'org.apache.nifi.processors.kafka.pubsub.ConsumeKafka2CDP',
    'org.apache.nifi.processors.kafka.pubsub.ConsumeKafkaRecord_0_10',
    'org.apache.nifi.processors.kafka.pubsub.ConsumeKafkaRecord_0_11',
    'org.apache.nifi.processors.kafka.pubsub.ConsumeKafkaRecord_1_0',
    'org.apache.nifi.processors.kafka.pubsub.ConsumeKafkaRecord_2_0',
    'org.apache.nifi.processors.kafka.pubsub.ConsumeKafkaRecord_2_6',
    'org.apache.nifi.processors.kafka.pubsub.ConsumeKafka2RecordCDP',
  ],
  summary: 'Reads Kafka topics as a member of a consumer group, and commits its offsets with the flow.',
  details: '`headrace run` reads up to where the partitions ended when it started. See [Kafka](../kafka.md).',
  differences: [
    'With a transactional PublishKafka to the same cluster, offsets are committed in its transaction, which makes the flow exactly once.',
    'A new group that starts at `latest` commits that position at once, and one whose offset has expired goes on from the oldest message. NiFi can skip messages in both cases.',
    'Only a null value is a tombstone. NiFi marks an empty one too, so that publishing it deletes its key.',
    'A key or header that is not valid text is also kept in `headrace.hex.<attribute>`, from which PublishKafka restores it.',
    'With a demarcator, only headers that become attributes keep messages apart, and `kafka.count` includes leading empty messages, each with its demarcator.',
    'A message with a bad record goes to `parse failure` whole, and none of its records to `success`. A schema registry that is down rolls the transaction back.',
    'With Use Wrapper, a tombstone is a record whose `value` is null. NiFi drops it.',
    'GetKafka needs the property `Kafka Brokers`, and does not read offsets from ZooKeeper.',
  ],
  input: 'forbidden',
  effect: 'reads',
  source: { shareable: true },
  properties: consumeProperties,
  relationships: ({ strategy }) => (strategy === 'RECORD' ? ['success', 'parse failure'] : ['success']),
  writes: {
    ...MESSAGE_ATTRIBUTES,
    'kafka.count': 'The number of messages, or of records, in a FlowFile of many.',
    'kafka.max.offset': 'The offset of the last of them.',
    'record.count': 'The number of records.',
    'mime.type': "The writer's media type.",
  },
  migrate: migrateConsumer,
  validate(values, validation) {
    if (values.groupId === '') validation.error('"Group ID" is empty.');
    try {
      topicsOf(values);
    } catch (error) {
      validation.error(`"Topics" cannot be ${JSON.stringify(values.topics)}: ${describeError(error)}`);
    }
  },
  create(values, context) {
    const attributes = new MessageAttributes(values);
    return new ConsumeStep(values, topicsOf(values), context, (to: ConsumeRoutes): Packer => {
      if (values.strategy === 'RECORD') return recordPacker(values, attributes, context, to);
      if (values.strategy === 'DEMARCATOR') return demarcatedPacker(values, attributes, context, to);
      return { add: (message) => to.success(attributes.flowFileOf(message)), finish() {} };
    });
  },
});
