import { RecordReaderFactory, RecordSetWriterFactory } from '@headrace/records';
import { property, type Settings, type Values } from '@headrace/sdk';
import { KEY_ENCODINGS } from '../exact-bytes.ts';
import { isFromNifi1, moveConnectionToService, take, unescaped } from '../former-types.ts';
import { connectionProperty } from '../kafka-connection.ts';

const NIFI_PARTITIONERS = 'org.apache.nifi.processors.kafka.pubsub.Partitioners';

export const PARTITIONER = {
  byKey: 'org.apache.kafka.clients.producer.internals.DefaultPartitioner',
  roundRobin: 'org.apache.kafka.clients.producer.RoundRobinPartitioner',
  expression: `${NIFI_PARTITIONERS}.ExpressionLanguagePartitioner`,
  recordPath: `${NIFI_PARTITIONERS}.RecordPathPartitioner`,
} as const;

export const publishProperties = {
  client: connectionProperty,
  topic: property.text('Topic Name', {
    required: true,
    formerly: 'topic',
    expressions: 'flowfile',
    description: 'Where to publish.',
  }),
  onFailure: property.oneOf('Failure Strategy', ['Route to Failure', 'Rollback'], {
    default: 'Route to Failure',
    description: 'What becomes of a FlowFile that cannot be published.',
  }),
  acks: property.oneOf(
    'acks',
    { all: 'Guarantee Replicated Delivery', '1': 'Guarantee Single Node Delivery', '0': 'Best Effort' },
    {
      default: 'all',
      formerly: 'Delivery Guarantee',
      description:
        'Who must have a message before it counts as sent: all replicas, or the leader. Transactions always wait for all.',
    },
  ),
  compression: property.oneOf('compression.type', ['none', 'gzip', 'snappy', 'lz4', 'zstd'], {
    default: 'none',
    formerly: ['Compression Type', 'Compression Codec'],
    description: 'How batches of messages are compressed.',
  }),
  maxSize: property.dataSize('max.request.size', {
    default: '1 MB',
    formerly: ['Max Request Size', 'Max Record Size'],
    description: 'A FlowFile with a larger message fails.',
  }),
  isTransactional: property.boolean('Transactions Enabled', {
    default: 'true',
    formerly: ['use-transactions', 'Use Transactions'],
    description: 'Messages become visible only when the flow commits.',
  }),
  idPrefix: property.text('Transactional ID Prefix', {
    formerly: ['transactional-id-prefix', 'Transactional Id Prefix'],
    expressions: 'environment',
    when: { isTransactional: ['true'] },
    description: 'Starts each transactional id, for access rules.',
  }),
  partitioner: property.oneOf(
    'partitioner.class',
    {
      [PARTITIONER.byKey]: 'DefaultPartitioner',
      [PARTITIONER.roundRobin]: 'RoundRobinPartitioner',
      [PARTITIONER.expression]: 'Expression Language Partitioner',
      [PARTITIONER.recordPath]: 'RecordPath Partitioner',
    },
    {
      default: PARTITIONER.byKey,
      formerly: ['Partitioner Class', 'Partitioner class'],
      description: "By key as in Java's client, in turn, or by the hash of Partition.",
    },
  ),
  partition: property.text('partition', {
    formerly: 'Partition',
    expressions: 'flowfile',
    description: 'Text, or a RecordPath, whose hash picks the partition.',
  }),
  demarcator: property.text('Message Demarcator', {
    formerly: ['message-demarcator', 'Message Delimiter'],
    expressions: 'flowfile',
    description: 'Splits the content into messages. Empty ones are left out.',
  }),
  reader: property.service('Record Reader', RecordReaderFactory, {
    formerly: 'record-reader',
    description: 'Makes a message of each record.',
  }),
  writer: property.service('Record Writer', RecordSetWriterFactory, {
    formerly: 'record-writer',
    description: "Writes each message's value.",
  }),
  strategy: property.oneOf(
    'Publish Strategy',
    { USE_VALUE: 'Use Content as Record Value', USE_WRAPPER: 'Use Wrapper' },
    {
      default: 'USE_VALUE',
      formerly: 'publish-strategy',
      description: 'Whether a record is the value, or has the fields `key`, `value`, `headers` and `metadata`.',
    },
  ),
  keyField: property.text('Message Key Field', {
    formerly: 'message-key-field',
    expressions: 'flowfile',
    when: { strategy: ['USE_VALUE'] },
    description: 'The field of each record that is its key.',
  }),
  headerPattern: property.regex('FlowFile Attribute Header Pattern', {
    formerly: ['attribute-name-regex', 'Attributes to Send as Headers (Regex)'],
    description: 'The attributes that are sent as headers.',
  }),
  headerCharset: property.charset('Header Encoding', {
    default: 'UTF-8',
    formerly: ['message-header-encoding', 'Message Header Encoding'],
    expressions: 'environment',
    description: 'The character set of header values.',
  }),
  key: property.text('Kafka Key', {
    formerly: 'kafka-key',
    expressions: 'flowfile',
    description: 'The key. If unset, the attribute `kafka.key`.',
  }),
  keyEncoding: property.oneOf('Kafka Key Attribute Encoding', KEY_ENCODINGS, {
    default: 'utf-8',
    formerly: ['key-attribute-encoding', 'Key Attribute Encoding'],
    description: 'How that text becomes bytes, or that no key is sent.',
  }),
  keyWriter: property.service('Record Key Writer', RecordSetWriterFactory, {
    formerly: 'record-key-writer',
    description: 'Writes a key that is a record.',
  }),
  metadata: property.oneOf(
    'Record Metadata Strategy',
    { FROM_RECORD: 'Metadata From Record', FROM_PROPERTIES: 'Use Configured Values' },
    {
      default: 'FROM_PROPERTIES',
      when: { strategy: ['USE_WRAPPER'] },
      description: "Whether a wrapper's `metadata` picks its topic and partition.",
    },
  ),
};

export type PublishValues = Values<typeof publishProperties>;

const PUT_KAFKA_TUNING = [
  'Max Buffer Size',
  'Producer Type',
  'Async Batch Size',
  'Queue Buffer Max Count',
  'Queue Buffering Max Time',
  'Queue Enqueue Timeout',
  'Compressed Topics',
];

function migratePutKafka(settings: Settings): void {
  const { properties } = settings;
  take(settings, ...PUT_KAFKA_TUNING);
  const [strategy, client, demarcator] = [
    take(settings, 'Partition Strategy'),
    take(settings, 'Client Name'),
    properties.get('Message Demarcator'),
  ];
  // Its numbered partitions have no counterpart, so the service refuses that strategy by name.
  if (strategy === 'User-Defined') properties.set('Partition Strategy', strategy);
  if (client) properties.set('client.id', client);
  if (demarcator) properties.set('Message Demarcator', unescaped(demarcator));
  if (properties.get('acks') === '-1') properties.set('acks', 'all');
}

export function migratePublisher(settings: Settings): void {
  if (!isFromNifi1(settings)) return;
  const { properties, type } = settings;
  if (type.endsWith('PutKafka')) migratePutKafka(settings);
  if (/(Kafka|_0_10)$/.test(type)) properties.set('Transactions Enabled', 'false');
  const partitioner = properties.get('partitioner.class');
  if (partitioner === `${NIFI_PARTITIONERS}$RoundRobinPartitioner`)
    properties.set('partitioner.class', PARTITIONER.roundRobin);
  else if (typeof partitioner === 'string')
    properties.set('partitioner.class', partitioner.replace('Partitioners$', 'Partitioners.'));
  if (type.includes('Record')) properties.set('Kafka Key Attribute Encoding', 'do-not-add');
  moveConnectionToService(settings, publishProperties);
}
