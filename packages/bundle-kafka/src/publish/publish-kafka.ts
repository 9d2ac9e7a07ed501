import { defineProcessor } from '@headrace/sdk';
import { migratePublisher, PARTITIONER, publishProperties } from './publish-properties.ts';
import { PublishStep } from './publish-step.ts';

export default defineProcessor({
  type: 'org.apache.nifi.kafka.processors.PublishKafka',
  formerly: [
    'org.apache.nifi.processors.kafka.PutKafka',
    'org.apache.nifi.processors.kafka.pubsub.PublishKafka',
    'org.apache.nifi.processors.kafka.pubsub.PublishKafka_0_10',
    'org.apache.nifi.processors.kafka.pubsub.PublishKafka_0_11',
    'org.apache.nifi.processors.kafka.pubsub.PublishKafka_1_0',
    'org.apache.nifi.processors.kafka.pubsub.PublishKafka_2_0',
    'org.apache.nifi.processors.kafka.pubsub.PublishKafka_2_6',
    'org.apache.nifi.processors.kafka.pubsub.PublishKafka2CDP',
    'org.apache.nifi.processors.kafka.pubsub.PublishKafkaRecord_0_10',
    'org.apache.nifi.processors.kafka.pubsub.PublishKafkaRecord_0_11',
    'org.apache.nifi.processors.kafka.pubsub.PublishKafkaRecord_1_0',
    'org.apache.nifi.processors.kafka.pubsub.PublishKafkaRecord_2_0',
    'org.apache.nifi.processors.kafka.pubsub.PublishKafkaRecord_2_6',
    'org.apache.nifi.processors.kafka.pubsub.PublishKafka2RecordCDP',
  ],
  summary: 'Publishes the content to a Kafka topic: whole, split at a demarcator, or record by record.',
  details: 'A FlowFile goes to `success` once the broker has all its messages. See [Kafka](../kafka.md).',
  differences: [
    'The Kafka transaction commits with the flow, after all other sinks, and the publishers to one cluster share it. When it cannot go on, the flow rolls back, whatever Failure Strategy says.',
    'A bad FlowFile fails alone. NiFi fails the others of its batch too.',
    'Best Effort waits for the leader, so that a source is not acknowledged for a message that never arrived.',
    'Messages split at a demarcator get the key, and a hex key is decoded, as in NiFi 1. NiFi 2 drops the first and fails on the second.',
    'A key field may be a number or any other value, as in NiFi 1, and is sent as text.',
    'Each record is written as a set of its own, so a CSV header line or a schema reference is in every message.',
  ],
  effect: 'writes',
  properties: publishProperties,
  relationships: ['success', 'failure'],
  writes: { 'msg.count': 'The number of messages that were sent.' },
  migrate: migratePublisher,
  validate({ reader, writer, partitioner, partition }, validation) {
    if (!reader !== !writer) validation.error('Set both "Record Reader" and "Record Writer", or neither.');
    if (partitioner === PARTITIONER.recordPath && !reader)
      validation.error('The RecordPath Partitioner needs a "Record Reader".');
    if ((partitioner === PARTITIONER.recordPath || partitioner === PARTITIONER.expression) && !partition)
      validation.error('This partitioner needs the property "partition".', 'missing-property');
  },
  async create(values, context) {
    const records = values.reader && (await import('./record-messages.ts'));
    return new PublishStep(values, context, records?.recordMessages);
  },
});
