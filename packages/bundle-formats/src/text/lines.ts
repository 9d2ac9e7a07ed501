import { utf8, type Charset } from '@headrace/java-compat';
import {
  failedAt,
  MalformedRecordError,
  readerOf,
  RecordBatch,
  textPieces,
  type RecordReader,
  type Schema,
  type Value,
} from '@headrace/records';
import { actualCharset, type Content } from '@headrace/sdk';

const LONGEST_LINE = 120 * 1024 * 1024;
const BATCH_SIZE = 1024;

/** The lines of content of any size, without their ends or a byte order mark. A `loose` reading replaces bad bytes. */
export function* linesOf(content: Content, charset = utf8, loose = false): Generator<string, void> {
  const decoder = actualCharset(content, charset)[loose ? 'looseDecoder' : 'decoder']();
  let open = '';
  for (const text of textPieces(content, decoder)) {
    const lines = text.split('\n');
    lines[0] = open + lines[0]!;
    open = lines.pop()!;
    if (open.length > LONGEST_LINE) throw new MalformedRecordError('A line is longer than 120 MB.');
    yield* lines;
  }
  if (open !== '') yield open;
}

export type Row = (Value | undefined)[];

function* inBatches(schema: Schema, rows: Iterable<Row>): Generator<RecordBatch, void> {
  let batch: Row[] = [];
  for (const row of rows) {
    if (batch.push(row) < BATCH_SIZE) continue;
    yield RecordBatch.fromRows(schema, batch);
    batch = [];
  }
  if (batch.length > 0) yield RecordBatch.fromRows(schema, batch);
}

/** The values are of their fields' types already. */
export const readerOfRows = (schema: Schema, rows: Iterable<Row>): RecordReader =>
  readerOf(schema, inBatches(schema, rows));

/** A row for each line that is not blank. */
export function* lineRows(content: Content, charset: Charset, parse: (line: string) => Row): Generator<Row, void> {
  let number = 0;
  for (const line of linesOf(content, charset)) {
    number++;
    if (line.trim() === '') continue;
    try {
      yield parse(line);
    } catch (cause) {
      throw failedAt(`Line ${number}`, cause);
    }
  }
}

/** The whole text, without a byte order mark. */
export const textOf = (content: Content, charset: Charset): string =>
  content.text(actualCharset(content, charset)).replace(/^\ufeff/, '');
