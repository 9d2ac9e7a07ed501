import {
  Column,
  field,
  mergeTypes,
  RecordBatch,
  RecordValue,
  Schema,
  types,
  type RecordReader,
} from '@headrace/records';
import { BatchEditor, childOf, withColumn, type RecordPath } from '@headrace/records/path';

/** As many records of each side, at the same places. A side that has run out is undefined. */
type Pair = readonly [original: RecordBatch | undefined, enrichment: RecordBatch | undefined];

function* sideBySide(readers: readonly RecordReader[]): Generator<Pair, void> {
  let batches = readers.map((reader) => reader.read());
  while (batches.some((batch) => batch !== undefined)) {
    const length = Math.min(...batches.map((batch) => batch?.length ?? Infinity));
    yield [batches[0]?.slice(0, length), batches[1]?.slice(0, length)];
    batches = batches.map((batch, side) => (batch?.length === length ? readers[side]!.read() : batch?.slice(length)));
  }
}

const SIDES = ['original', 'enrichment'];

/** As in NiFi, a side without any record gets no field. */
export function* wrapped(readers: readonly RecordReader[]): Generator<RecordBatch, void> {
  let schema: Schema | undefined;
  for (const pair of sideBySide(readers)) {
    schema ??= new Schema(
      pair.flatMap((batch, side) => (batch ? field(SIDES[side]!, types.record(batch.schema)) : [])),
    );
    const { length } = (pair[0] ?? pair[1])!;
    const columns = schema.fields.map(({ name, type }) => {
      const batch = pair[SIDES.indexOf(name)];
      return batch ? Column.of(type, batch.records()) : Column.repeat(type, null, length);
    });
    yield new RecordBatch(schema, columns, length);
  }
}

export function* inserted(readers: readonly RecordReader[], path: RecordPath): Generator<RecordBatch, void> {
  for (const [original, enrichment] of sideBySide(readers)) {
    if (original === undefined) return;
    if (enrichment === undefined) yield original;
    else yield path.text.trim() === '/' ? insertedAtRoot(original, enrichment) : insertedAt(path, original, enrichment);
  }
}

/** Decodes nothing. */
const insertedAtRoot = (original: RecordBatch, enrichment: RecordBatch): RecordBatch =>
  enrichment.schema.fields.reduce((batch, { name, type }, index) => {
    const former = batch.schema.field(name)?.type;
    return withColumn(batch, name, enrichment.columns[index]!, former ? mergeTypes(former, type) : type);
  }, original);

function insertedAt(path: RecordPath, original: RecordBatch, { schema, columns }: RecordBatch): RecordBatch {
  const editor = new BatchEditor(original);
  for (let row = 0; row < original.length; row++) {
    for (const place of path.selectIn(original, row)) {
      if (!(place.value instanceof RecordValue)) continue;
      for (const [index, { name, type }] of schema.fields.entries())
        editor.set(row, childOf(place, name), columns[index]!.get(row), type);
    }
  }
  return editor.finish();
}
