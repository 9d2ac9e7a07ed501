import {
  code,
  duration,
  integer,
  list,
  map,
  oneOf,
  record,
  required,
  secret,
  text,
  unsupported,
} from '../fields/index.ts';
import type { Values } from '../fields/index.ts';
import { defineOperator, ownPart, type Part } from '../operator.ts';
import { ssl, sslService } from './connection.ts';

const connection = {
  bootstrapServers: required(list(text)),
  ssl,
  auth: record({
    username: required(text),
    password: required(secret),
    mechanism: oneOf(['PLAIN', 'SCRAM-SHA-256', 'SCRAM-SHA-512']),
  }),
  properties: map(text),
  schemaRegistryUrl: unsupported('use ConsumeKafka or PublishKafka as the step, with a record reader and writer.'),
};

/** Elements are text or bytes as they come, so only the two classes that change nothing can be named. */
const plainCodec = (kind: string): ReturnType<typeof oneOf<string>> =>
  oneOf(['String', 'ByteArray'].map((type) => `org.apache.kafka.common.serialization.${type}${kind}`));

function connectionService(values: Values<typeof connection>, more: Part['properties'] = {}): Part {
  const { auth } = values;
  const transport = values.ssl ? 'SSL' : 'PLAINTEXT';
  return {
    type: 'org.apache.nifi.kafka.service.Kafka3ConnectionService',
    properties: {
      'bootstrap.servers': values.bootstrapServers.join(','),
      'security.protocol': auth ? `SASL_${transport}` : transport,
      'sasl.mechanism': auth && (auth.mechanism ?? 'PLAIN'),
      'sasl.username': auth?.username,
      'sasl.password': auth?.password,
      'SSL Context Service': sslService(values.ssl),
      ...more,
      ...Object.fromEntries(values.properties ?? []),
    },
  };
}

export const kafkaSource = defineOperator(
  'source',
  'kafka',
  {
    ...connection,
    topicNames: required(list(text)),
    groupId: required(text),
    startingOffset: oneOf(['EARLIEST', 'LATEST']),
    pollTimeout: duration,
    maxPollRecords: integer(1),
    maxCommitTimeout: duration,
    /** A tuning knob: a commit that fails rolls back, and its messages are read again. */
    maxCommitRetries: integer(),
    keyDeserializer: plainCodec('Deserializer'),
    valueDeserializer: plainCodec('Deserializer'),
  },
  (values) => ({
    type: 'org.apache.nifi.kafka.processors.ConsumeKafka',
    properties: {
      'Kafka Connection Service': connectionService(values, {
        'max.poll.records': values.maxPollRecords,
        'default.api.timeout.ms': values.maxCommitTimeout,
      }),
      Topics: values.topicNames.join(','),
      'Group ID': values.groupId,
      'auto.offset.reset': (values.startingOffset ?? 'EARLIEST').toLowerCase(),
      'Max Uncommitted Time': values.pollTimeout,
    },
  }),
);

export const kafkaSink = defineOperator(
  'sink',
  'kafka',
  {
    ...connection,
    topicName: required(text),
    keyExtractor: code,
    valueExtractor: code,
    headerExtractor: code,
    keySerializer: plainCodec('Serializer'),
    valueSerializer: plainCodec('Serializer'),
  },
  (values) => {
    const { keyExtractor: Key, valueExtractor: Value, headerExtractor: Headers } = values;
    const publish: Part = {
      type: 'org.apache.nifi.kafka.processors.PublishKafka',
      properties: {
        'Kafka Connection Service': connectionService(values),
        'Topic Name': values.topicName,
        'FlowFile Attribute Header Pattern': Headers && '(?!(?:uuid|kafka\\.key)$).+',
      },
    };
    return Key || Value || Headers ? [ownPart('ExtractKafkaMessage', { Key, Value, Headers }), publish] : publish;
  },
);
