import {
  getMember,
  jsonDouble,
  jsonNumber,
  jsonObject,
  jsonText,
  type JsonObject,
  type JsonValue,
} from '@headrace/expression/json';
import { compileDatePattern } from '@headrace/java-compat';
import {
  Decimal,
  elementOf,
  isArrayValue,
  isFraction,
  isMapValue,
  Moment,
  RecordValue,
  standardFormats,
  suppressNullsProperty,
  types,
  type DataType,
  type RecordBatch,
  type TimeFormats,
  type Value,
} from '@headrace/records';
import { BatchEditor, compileRecordPath, type RecordPath } from '@headrace/records/path';
import { property, type FlowFile, type PerFlowFile, type Property, type Values } from '@headrace/sdk';
import { bulkLines, parseAction, parseOptionalObject, withoutEmpty } from './operation.ts';
import type { PutSettings } from './put.ts';

const expressions = 'flowfile';
const TIMESTAMP = '@timestamp';

export const optionalPath = (text: string): RecordPath | undefined =>
  text.trim() ? compileRecordPath(text) : undefined;

const path = (
  name: string,
  formerly: string,
  what: string,
): Property<PerFlowFile<RecordPath | undefined> | undefined> =>
  property.parsed(name, optionalPath, { description: `The field that holds ${what}.`, formerly, expressions });

const pattern = (kind: string): Property<TimeFormats['date']> =>
  property.parsed(`${kind} Format`, (text) => (text ? compileDatePattern(text) : undefined), {
    description: `The Java pattern of ${kind.toLowerCase()} fields.`,
    formerly: `put-es-record-at-timestamp-${kind.toLowerCase()}-format`,
    expressions: 'environment',
  });

export const operationProperties = {
  idPath: path('ID Record Path', 'put-es-record-id-path', 'the id'),
  keepsId: property.boolean('Retain Record Path ID Field', {
    description: 'Whether that field keeps its value in the document. The fields of the other paths become null.',
    formerly: ['put-es-record-retain-id-field', 'Retain ID (Record Path)'],
    default: 'false',
    expressions,
  }),
  actionPath: path('Index Operation Record Path', 'put-es-record-index-op-path', 'the operation'),
  indexPath: path('Index Record Path', 'put-es-record-index-record-path', 'the index'),
  typePath: path('Type Record Path', 'put-es-record-type-record-path', 'the type'),
  timestamp: property.text('Timestamp Value', {
    description: 'The `@timestamp` of records that give none.',
    formerly: ['put-es-record-at-timestamp', '@timestamp Value'],
    expressions,
  }),
  timestampPath: path('Timestamp Record Path', 'put-es-record-at-timestamp-path', '`@timestamp`'),
  keepsTimestamp: property.boolean('Retain Record Timestamp', {
    description: 'Whether that field keeps its value in the document.',
    formerly: ['put-es-record-retain-at-timestamp-field', 'Retain @timestamp (Record Path)'],
    default: 'false',
    expressions,
  }),
  scriptPath: path('Script Record Path', 'put-es-record-script-path', 'the script of an update'),
  scriptedUpsertPath: path(
    'Scripted Upsert Record Path',
    'put-es-record-scripted-upsert-path',
    'whether it runs for a new document',
  ),
  templatesPath: path('Dynamic Templates Record Path', 'put-es-record-dynamic-templates-path', 'the dynamic templates'),
  dateFormat: pattern('Date'),
  timeFormat: pattern('Time'),
  timestampFormat: pattern('Timestamp'),
  nulls: suppressNullsProperty(
    'suppress-nulls',
    'Which null fields to leave out, where the client service keeps them.',
  ),
};

export type OperationSettings = PutSettings & Omit<Values<typeof operationProperties>, 'dynamic'>;

/** A time that is only digits is sent as a number. */
const numberIfDigits = (value: JsonValue): JsonValue =>
  typeof value === 'string' && /^-?[1-9]\d{0,17}$/.test(value) ? jsonNumber(value) : value;

function converterFor(settings: OperationSettings): (value: Value, type: DataType) => JsonValue {
  const { nulls, dateFormat: date, timeFormat: time, timestampFormat: timestamp } = settings;
  const formats: TimeFormats = { date, time, timestamp };
  return function convert(value, type): JsonValue {
    if (typeof value === 'number') return isFraction(value, type) ? jsonDouble(value) : value;
    if (typeof value === 'bigint' || value instanceof Decimal) return jsonNumber(value.toString());
    if (typeof value !== 'object' || value === null) return value;
    if (value instanceof Moment) {
      const given = formats[value.kind];
      // The standard pattern has no fractions of a second, and nothing asked for them to be cut off.
      if (!given && value.nanoOfSecond !== 0) return value.toString();
      return numberIfDigits(value.format(given ?? standardFormats()[value.kind]));
    }
    if (isArrayValue(value)) return value.map((item) => convert(item, elementOf(type, 'array')));
    if (isMapValue(value))
      return jsonObject([...value].map(([key, item]) => [key, convert(item, elementOf(type, 'map'))]));
    if (!(value instanceof RecordValue)) return Buffer.from(value).toString('base64');
    const fields: [string, JsonValue][] = [];
    value.schema.fields.forEach((field, at) => {
      const item = value.at(at);
      const isKept =
        item !== null || nulls === 'never-suppress' || (nulls === 'suppress-missing' && value.values[at] === null);
      if (isKept) fields.push([field.name, convert(item, field.type)]);
    });
    return jsonObject(fields);
  };
}

/** Gives the lines for each record of a batch, and the records without the values that only steer their operation. */
export function operationsFor(
  settings: OperationSettings,
  metadata: readonly (readonly [string, RecordPath | undefined])[],
  flowFile: FlowFile,
): (batch: RecordBatch) => { operations: string[]; sent: RecordBatch } {
  const convert = converterFor(settings);
  const [action, index, type] = [settings.action(flowFile), settings.index(flowFile), settings.type?.(flowFile)];
  const timestamp = settings.timestamp?.(flowFile) || undefined;

  return (batch) => {
    const editor = new BatchEditor(batch);
    const take = (row: number, from: RecordPath | undefined, keeps = false): JsonValue | undefined => {
      const found = from?.selectIn(batch, row)[0];
      if (!found || found.value === null) return undefined;
      if (!keeps && found.parent && from!.syntax.kind === 'path') editor.set(row, found, null, found.type);
      return convert(found.value, found.type);
    };
    const text = (value: JsonValue | undefined): string | undefined =>
      value === undefined ? undefined : jsonText(value);
    const object = (value: JsonValue | undefined): JsonObject | undefined => parseOptionalObject(text(value) ?? '');
    const steering = Array.from({ length: batch.length }, (_, row) => ({
      action: parseAction(text(take(row, settings.actionPath?.(flowFile))) ?? action),
      index: text(take(row, settings.indexPath?.(flowFile))) ?? index,
      type: text(take(row, settings.typePath?.(flowFile))) ?? type,
      id: text(take(row, settings.idPath?.(flowFile), settings.keepsId(flowFile))),
      time: take(row, settings.timestampPath?.(flowFile), settings.keepsTimestamp(flowFile)) ?? timestamp,
      script: object(take(row, settings.scriptPath?.(flowFile))),
      scriptedUpsert: text(take(row, settings.scriptedUpsertPath?.(flowFile)))?.toLowerCase() === 'true',
      templates: object(take(row, settings.templatesPath?.(flowFile))),
      metadata: metadata.map(([name, from]) => [name, text(take(row, from))] as const),
    }));
    const sent = editor.finish();
    const operations = sent.records().map((record, row) => {
      const { time, ...operation } = steering[row]!;
      const document = convert(record, types.any) as JsonObject;
      if (time !== undefined && getMember(document, TIMESTAMP) == null) document[TIMESTAMP] = numberIfDigits(time);
      return bulkLines({
        ...operation,
        document: settings.connection.suppressesEmpty ? withoutEmpty(document) : document,
      });
    });
    return { operations, sent };
  };
}
