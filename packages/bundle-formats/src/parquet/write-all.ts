import { batchesOf, type FormatEncoding, type RecordReader } from '@headrace/records';
import type { Content, ContentWriter } from '@headrace/sdk';

/** Yields after each batch, and returns the file with its number of records. */
export function* writeAll(
  records: RecordReader,
  encoding: FormatEncoding,
  out: ContentWriter,
): Generator<void, [Content, number]> {
  const writer = encoding.open(records.schema, out);
  let count = 0;
  for (const batch of batchesOf(records)) {
    writer.write(batch);
    count += batch.length;
    yield;
  }
  return [writer.finish(), count];
}
