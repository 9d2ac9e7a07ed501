import { stringHashCode } from '@headrace/java-compat';
import {
  batchesOf,
  isArrayValue,
  isMapValue,
  RecordBatch,
  RecordOutput,
  RecordValue,
  valueText,
  type RecordFormat,
  type Value,
} from '@headrace/records';
import { compileRecordPath } from '@headrace/records/path';
import { Content, type ContentWriter, type FlowFile } from '@headrace/sdk';
import { encodeHeaders, NO_HEADERS } from '../client/batch-builder.ts';
import type { Label, Message } from './message.ts';
import { PARTITIONER, type PublishValues } from './publish-properties.ts';

const ALONE = { single: true };

const entriesOf = (value: Value): Map<string, Value> =>
  new Map(value instanceof RecordValue || isMapValue(value) ? value.entries() : []);

/** As Java's `hashCode` for text, booleans and whole numbers, so that such records keep their partitions. */
function hashOf(value: Value): number {
  if (value === null) return 0;
  if (typeof value === 'boolean') return value ? 1231 : 1237;
  if (typeof value !== 'bigint' && !Number.isInteger(value)) return stringHashCode(valueText(value));
  const whole = BigInt(value as number | bigint);
  return Number(BigInt.asIntN(32, whole) === whole ? whole : BigInt.asIntN(32, whole ^ (whole >> 32n)));
}

export async function* recordMessages(
  values: PublishValues,
  flowFile: FlowFile,
  label: Label,
  newContent: () => ContentWriter,
): AsyncGenerator<Message[], void> {
  const reader = await values.reader!.open(flowFile, { newContent });
  const format = await values.writer!.prepare(flowFile);
  const keyFormat = await values.keyWriter?.prepare(flowFile);
  const keyField = values.keyField?.(flowFile) || undefined;
  const path =
    values.partitioner === PARTITIONER.recordPath ? compileRecordPath(values.partition!(flowFile)) : undefined;

  function written(record: RecordBatch, as: RecordFormat): Content {
    const output = new RecordOutput(as, newContent, record.schema, ALONE);
    output.write(record);
    return output.finish();
  }

  function contentOf(value: Value, as: RecordFormat | undefined): Content | null {
    if (value === null) return null;
    if (value instanceof Uint8Array) return Content.from(value);
    if (
      isArrayValue(value) &&
      value.every((item) => Number.isInteger(item) && (item as number) >= -128 && (item as number) < 256)
    )
      return Content.from(Buffer.from(value as number[]));
    if (!(value instanceof RecordValue)) return Content.from(valueText(value));
    if (!as) throw new Error('The key is a record. Set Record Key Writer.');
    return written(RecordBatch.fromRecords(value.schema, [value]), as);
  }

  const keyFrom = (value: Value): Buffer | null => contentOf(value, keyFormat)?.bytes() ?? null;

  function unwrapped(record: RecordValue, hash: number | undefined): Message {
    const metadata = entriesOf(values.metadata === 'FROM_RECORD' ? record.get('metadata') : null);
    const [topic = null, partition = null] = [metadata.get('topic'), metadata.get('partition')];
    const headers = [...entriesOf(record.get('headers'))].flatMap(([name, value]) =>
      value === null ? [] : { name, value: values.headerCharset.encode(valueText(value)) },
    );
    if (partition !== null && !/^\d+$/.test(valueText(partition)))
      throw new Error('The partition in `metadata` is not a number.');
    return {
      label: {
        topic: topic === null ? label.topic : valueText(topic),
        key: keyFrom(record.get('key')),
        headers: headers.length === 0 ? NO_HEADERS : encodeHeaders(headers),
        hash: partition === null ? hash : Number(partition),
      },
      value: contentOf(record.get('value'), format),
    };
  }

  for (const batch of batchesOf(reader)) {
    const hashAt = (row: number): number | undefined =>
      path ? path.selectIn(batch, row).reduce((sum, { value }) => (sum + hashOf(value)) | 0, 0) : label.hash;
    if (values.strategy === 'USE_WRAPPER') {
      if (!batch.column('value') && !batch.column('key'))
        throw new Error('With Use Wrapper, a record must have the field `value` or `key`.');
      yield batch.records().map((record, row) => unwrapped(record, hashAt(row)));
      continue;
    }
    const keys = keyField === undefined ? undefined : batch.column(keyField);
    yield Array.from({ length: batch.length }, (_, row) => ({
      label:
        keyField === undefined && !path
          ? label
          : { ...label, key: keyField === undefined ? label.key : keyFrom(keys?.get(row) ?? null), hash: hashAt(row) },
      value: written(batch.select([row]), format),
    }));
  }
}
