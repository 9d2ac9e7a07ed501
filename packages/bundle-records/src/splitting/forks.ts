import { Column, isArrayValue, RecordValue, types, type RecordBatch, type Value } from '@headrace/records';
import {
  BatchEditor,
  batchOfRecords,
  mergedType,
  routeTo,
  withColumn,
  type RecordPath,
  type Selected,
} from '@headrace/records/path';

/** An element that becomes a record. */
export interface Fork {
  readonly row: number;
  readonly array: Selected;
  readonly item: Value;
}

const FORKS_PER_BATCH = 1024;

/** The elements of the arrays that the paths select, a bounded number at a time. */
export function* findForks(batch: RecordBatch, paths: readonly RecordPath[]): Generator<Fork[], void> {
  let forks: Fork[] = [];
  for (let row = 0; row < batch.length; row++) {
    for (const array of paths.length === 1
      ? paths[0]!.selectIn(batch, row)
      : paths.flatMap((path) => path.selectIn(batch, row))) {
      if (!isArrayValue(array.value)) continue;
      for (const item of array.value) {
        if (forks.push({ row, array, item }) < FORKS_PER_BATCH) continue;
        yield forks;
        forks = [];
      }
    }
  }
  if (forks.length > 0) yield forks;
}

const rowsOf = (forks: readonly Fork[]): number[] => forks.map(({ row }) => row);

/** For each element, its record with that element alone in the array. */
export function split(batch: RecordBatch, forks: readonly Fork[]): RecordBatch {
  // What was decoded to find the arrays is used again, or a long array would be decoded once for each element.
  const tops = forks.map(({ array }) => routeTo(array)[0]!);
  let copies = batch.select(rowsOf(forks));
  for (const name of new Set(tops.map((top) => top.name))) {
    const column = copies.column(name)!;
    const values = tops.map((top, index) => (top.name === name ? top.value : column.find(index)));
    copies = withColumn(copies, name, Column.of(column.type, values), types.any);
  }
  const editor = new BatchEditor(copies);
  forks.forEach(({ array, item }, index) => editor.set(index, array, [item], array.type));
  return editor.finish();
}

/** The elements that are records. A field that one lacks is taken from the nearest record above it, if `withParents`. */
export function extract(batch: RecordBatch, all: readonly Fork[], withParents: boolean): RecordBatch | undefined {
  const forks = all.filter(({ item }) => item instanceof RecordValue);
  if (forks.length === 0) return undefined;
  let result = batchOfRecords(forks.map(({ item }) => item as RecordValue));
  if (!withParents) return result;
  const routes = forks.map(({ array }) => routeTo(array));
  const onTheWay = new Set(routes.flatMap((route) => route.map(({ name }) => name)));
  const ancestors = routes.map((route) =>
    route.map(({ value }) => value).filter((value) => value instanceof RecordValue),
  );
  for (let up = 1; ancestors.some((records) => records.length >= up); up++) {
    const known = ancestors.flatMap((records) => records.at(-up) ?? [])[0]!;
    const parents = ancestors.map((records) => records.at(-up) ?? new RecordValue(known.schema, []));
    result = inherit(result, batchOfRecords(parents), onTheWay);
  }
  return inherit(result, batch.select(rowsOf(forks)), onTheWay);
}

function inherit(children: RecordBatch, parents: RecordBatch, except: ReadonlySet<string>): RecordBatch {
  return parents.schema.fields.reduce((batch, { name, type }, index) => {
    const inherited = parents.columns[index]!;
    const own = batch.column(name);
    if (except.has(name) || own?.firstNull() === -1) return batch;
    if (own === undefined) return withColumn(batch, name, inherited, type);
    const filled = own.map(types.any, (value, row) => value ?? inherited.get(row));
    return withColumn(batch, name, filled, mergedType(own.type, type));
  }, children);
}
