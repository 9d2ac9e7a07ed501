import { RecordReaderFactory, RecordSetWriterFactory } from '@headrace/records';
import { property, type Settings, type Values } from '@headrace/sdk';
import { KEY_ENCODINGS } from '../exact-bytes.ts';
import { isFromNifi1, moveConnectionToService, take, unescaped } from '../former-types.ts';
import { connectionProperty } from '../kafka-connection.ts';

const withRecords = { strategy: ['RECORD'] };

export const consumeProperties = {
  client: connectionProperty,
  groupId: property.text('Group ID', {
    required: true,
    formerly: 'group.id',
    expressions: 'environment',
    description: 'The consumer group, which holds the offsets and shares the partitions among replicas.',
  }),
  topicFormat: property.oneOf('Topic Format', ['names', 'pattern'], {
    default: 'names',
    formerly: ['topic_type', 'Topic Name Format'],
    description: 'Whether Topics is a list or a regular expression.',
  }),
  topics: property.text('Topics', {
    required: true,
    formerly: ['topic', 'Topic Name(s)'],
    expressions: 'environment',
    description: 'Names, separated by commas, or a pattern.',
  }),
  reset: property.oneOf('auto.offset.reset', ['earliest', 'latest', 'none'], {
    default: 'latest',
    formerly: ['Auto Offset Reset', 'Offset Reset'],
    description: 'Where a group starts that has no offset. With `none` that is an error.',
  }),
  commits: property.boolean('Commit Offsets', {
    default: 'true',
    description: "If false, offsets are committed only within a PublishKafka's transaction.",
  }),
  maxSize: property.dataSize('Max Uncommitted Size', { description: 'A poll ends once it has read this much.' }),
  maxTime: property.duration('Max Uncommitted Time', {
    default: '100 millis',
    formerly: 'max-uncommit-offset-wait',
    description: 'A poll ends this long after its first message.',
  }),
  headerPattern: property.regex('Header Name Pattern', {
    formerly: ['header-name-regex', 'Headers to Add as Attributes (Regex)'],
    description: 'The headers that become attributes. Messages that differ in them never share a FlowFile.',
  }),
  headerFormat: property.oneOf(
    'Header Format',
    { string: 'String', hex: 'Hex Encoded' },
    { default: 'string', description: 'How the value of a header becomes text.' },
  ),
  headerCharset: property.charset('Header Encoding', {
    default: 'UTF-8',
    formerly: ['message-header-encoding', 'Message Header Encoding'],
    description: 'The character set of header values.',
  }),
  strategy: property.oneOf('Processing Strategy', ['FLOW_FILE', 'DEMARCATOR', 'RECORD'], {
    default: 'FLOW_FILE',
    description: 'A FlowFile for each message, or for many: joined by a demarcator, or as records.',
  }),
  headerPrefix: property.text('Header Name Prefix', {
    when: { strategy: ['FLOW_FILE'] },
    description: "Goes before a header's name in its attribute.",
  }),
  reader: property.service('Record Reader', RecordReaderFactory, {
    required: true,
    formerly: ['record-reader', 'Value Record Reader'],
    when: withRecords,
    description: 'Reads each message.',
  }),
  writer: property.service('Record Writer', RecordSetWriterFactory, {
    required: true,
    formerly: ['record-writer', 'Record Value Writer'],
    when: withRecords,
    description: 'Writes the FlowFiles.',
  }),
  schemaConflicts: property.oneOf(
    'Schema Conflict Resolution',
    { CREATE_NEW_FLOWFILE: 'Create New FlowFile' },
    {
      default: 'CREATE_NEW_FLOWFILE',
      when: withRecords,
      unsupported: { CONTINUE_WITH_MERGED_SCHEMA: 'give the writer a schema, or put MergeRecord after this step' },
      description: 'What becomes of messages with different schemas.',
    },
  ),
  output: property.oneOf(
    'Output Strategy',
    {
      USE_VALUE: 'Use Content as Value',
      USE_WRAPPER: 'Use Wrapper',
      INJECT_METADATA: 'Inject Metadata',
      INJECT_OFFSET: 'Inject Offset',
    },
    {
      default: 'USE_VALUE',
      formerly: 'output-strategy',
      when: withRecords,
      description:
        'The record as it is; within `metadata`, `headers`, `key` and `value`; or with a field `kafkaMetadata` or `kafkaOffset`.',
    },
  ),
  keyEncoding: property.oneOf('Key Attribute Encoding', KEY_ENCODINGS, {
    default: 'utf-8',
    formerly: 'key-attribute-encoding',
    description: 'How the key becomes text.',
  }),
  keyFormat: property.oneOf(
    'Key Format',
    { string: 'String', 'byte-array': 'Byte Array', record: 'Record' },
    {
      default: 'byte-array',
      formerly: 'key-format',
      when: { output: ['USE_WRAPPER', 'INJECT_METADATA'] },
      description: 'The type of the field `key`.',
    },
  ),
  keyReader: property.service('Key Record Reader', RecordReaderFactory, {
    required: true,
    formerly: 'key-record-reader',
    when: { keyFormat: ['record'] },
    description: 'Reads each key.',
  }),
  demarcator: property.text('Message Demarcator', {
    required: true,
    formerly: 'message-demarcator',
    expressions: 'environment',
    when: { strategy: ['DEMARCATOR'] },
    description: 'Goes between messages.',
  }),
  separatesByKey: property.boolean('Separate By Key', {
    default: 'false',
    formerly: 'separate-by-key',
    when: { strategy: ['DEMARCATOR', 'RECORD'] },
    description: 'Only messages with the same key share a FlowFile.',
  }),
};

export type ConsumeValues = Values<typeof consumeProperties>;

const OFFSET_RESETS: Readonly<Record<string, string>> = { smallest: 'earliest', largest: 'latest' };

/** It found the brokers through ZooKeeper, and kept its offsets there. */
function migrateGetKafka(settings: Settings): void {
  const { properties } = settings;
  if (!properties.has('Kafka Brokers')) {
    throw new Error('GetKafka names only ZooKeeper. Name the brokers with --set "COMPONENT:Kafka Brokers=HOST:PORT".');
  }
  take(settings, 'ZooKeeper Connection String', 'ZooKeeper Communications Timeout', 'Zookeeper Commit Frequency');
  const renames = {
    'Topic Name': 'Topics',
    'Client Name': 'client.id',
    'Kafka Communications Timeout': 'Client Timeout',
  };
  for (const [former, current] of Object.entries(renames)) {
    const value = take(settings, former);
    if (value) properties.set(current, value);
  }
  const reset = OFFSET_RESETS[String(properties.get('auto.offset.reset'))];
  if (reset) properties.set('auto.offset.reset', reset);
  const [size = '1', demarcator = '\\n'] = [take(settings, 'Batch Size'), take(settings, 'Message Demarcator')];
  if (size !== '1') properties.set('max.poll.records', size).set('Message Demarcator', unescaped(demarcator));
}

export function migrateConsumer(settings: Settings): void {
  if (!isFromNifi1(settings)) return;
  const { properties, type } = settings;
  if (type.endsWith('.GetKafka')) migrateGetKafka(settings);
  const demarcated = properties.has('Message Demarcator') ? 'DEMARCATOR' : 'FLOW_FILE';
  properties.set('Processing Strategy', type.includes('Record') ? 'RECORD' : demarcated);
  if (!properties.has('Max Uncommitted Time')) properties.set('Max Uncommitted Time', '1 sec');
  settings.renameRelationship('parse.failure', 'parse failure');
  moveConnectionToService(settings, consumeProperties);
}
