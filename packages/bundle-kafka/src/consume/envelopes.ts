import {
  andThen,
  Column,
  field,
  Moment,
  perSchema,
  RecordBatch,
  RecordValue,
  Schema,
  types,
  type Awaitable,
  type Field,
  type Value,
} from '@headrace/records';
import type { FlowFile } from '@headrace/sdk';
import type { MessageCursor } from '../client/message-cursor.ts';
import { looseText } from '../exact-bytes.ts';
import type { ConsumeValues } from './consume-properties.ts';
import type { MessageAttributes } from './message-attributes.ts';

/** Adds what the Output Strategy takes from a message to a batch of its records. */
export type Envelope = (batch: RecordBatch) => RecordBatch;

const PLACE = new Schema([
  field('topic', types.string),
  field('partition', types.int),
  field('offset', types.long),
  field('timestamp', types.timestamp),
]);
const METADATA = field('metadata', types.record(PLACE));
const HEADERS = field('headers', types.map(types.string));
const OFFSET = field('kafkaOffset', types.long);

const keyFields = (schema: Schema): Field[] => [field('key', types.record(schema))];
const NO_KEY = new Schema([]);
const BYTES_KEY = new Schema([field('key', types.bytes)]);
const TEXT_KEY = new Schema([field('key', types.string)]);
const recordKey = perSchema((schema) => new Schema(keyFields(schema)));

const wrapperSchema = perSchema((key) =>
  perSchema((value) => new Schema([METADATA, HEADERS, ...key.fields, field('value', types.record(value))])),
);
const metadataSchema = perSchema((key) => new Schema([...PLACE.fields, ...key.fields, HEADERS]));
const metadataField = perSchema((key) => field('kafkaMetadata', types.record(metadataSchema(key))));

const extended = new WeakMap<Field, (schema: Schema) => Schema>();

/** A field of that name is replaced, as in a message that has come this way before. */
function withField(batch: RecordBatch, added: Field, value: Value): RecordBatch {
  const indexIn = (schema: Schema): number =>
    schema.indexOf(added.name) < 0 ? schema.fields.length : schema.indexOf(added.name);
  if (!extended.has(added))
    extended.set(
      added,
      perSchema((schema) => new Schema(schema.fields.toSpliced(indexIn(schema), 1, added))),
    );
  return batch.withColumn(
    indexIn(batch.schema),
    Column.repeat(added.type, value, batch.length),
    extended.get(added)!(batch.schema),
  );
}

/** A record with the one field `key`, or with none. */
function keyOf(
  values: ConsumeValues,
  attributes: MessageAttributes,
  message: MessageCursor,
  flowFile: FlowFile,
): Awaitable<RecordValue> {
  const key = message.key();
  if (values.keyFormat === 'string') return new RecordValue(TEXT_KEY, [attributes.keyText(message) ?? null]);
  if (values.keyFormat === 'byte-array') return new RecordValue(BYTES_KEY, [key]);
  if (!key?.length) return new RecordValue(NO_KEY, []);
  return andThen(
    values.keyReader!.open(flowFile.withContent(key)),
    (reader) => new RecordValue(recordKey(reader.schema), [reader.read()?.records()[0] ?? null]),
  );
}

export function envelopeFor(
  values: ConsumeValues,
  attributes: MessageAttributes,
  message: MessageCursor,
  flowFile: FlowFile,
): Awaitable<Envelope> {
  const { topic, partition, offset, timestamp } = message;
  if (values.output === 'USE_VALUE') return (batch) => batch;
  if (values.output === 'INJECT_OFFSET') return (batch) => withField(batch, OFFSET, offset);
  const place = [topic, partition, offset, new Moment('timestamp', timestamp)];
  const textOf = (bytes: Buffer): string =>
    values.headerFormat === 'hex' ? bytes.toString('hex') : looseText(bytes, values.headerCharset);
  const headers = new Map(message.headers().map(({ name, value }) => [name, value && textOf(value)]));
  return andThen(keyOf(values, attributes, message, flowFile), (key): Envelope => {
    if (values.output === 'INJECT_METADATA') {
      const metadata = new RecordValue(metadataSchema(key.schema), [...place, ...key.values, headers]);
      return (batch) => withField(batch, metadataField(key.schema), metadata);
    }
    return (batch) => {
      const records = batch.length === 0 ? [null] : batch.records();
      const rows = records.map((record) => [new RecordValue(PLACE, place), headers, ...key.values, record]);
      return RecordBatch.fromRows(wrapperSchema(key.schema)(batch.schema), rows);
    };
  });
}
