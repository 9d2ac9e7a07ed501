import { Moment, valueText, type DataType, type RecordBatch, type Value } from '@headrace/records';
import type { RecordPath } from '@headrace/records/path';
import { exactText } from '../exact-text.ts';

const SPECIAL = /[~\\]/;
const NULL = '\\N';

function partOf(value: Value, type: DataType): string {
  if (typeof value === 'number') return valueText(value, type);
  if (value === null) return NULL;
  const isNested = typeof value === 'object' && !(value instanceof Moment);
  const text = typeof value === 'string' ? value : isNested ? exactText(value) : valueText(value);
  return SPECIAL.test(text) ? text.replace(/[~\\]/g, '\\$&') : text;
}

/**
 * What tells records apart, as NiFi spells it for a cache: the values, or each property's name and values, joined by
 * `~`. That mark is escaped within a value, so that different records never share a key.
 */
export function recordKeys(batch: RecordBatch, names: readonly string[], paths: readonly RecordPath[]): string[] {
  const parts: ((row: number) => string)[] =
    paths.length === 0
      ? batch.columns.map((column) => (row) => partOf(column.get(row), column.type))
      : paths.map((path, index) => namedValues(batch, names[index]!, path));
  const keys: string[] = [];
  for (let row = 0; row < batch.length; row++) {
    let key = parts[0]?.(row) ?? '';
    for (let index = 1; index < parts.length; index++) key += `~${parts[index]!(row)}`;
    keys.push(key);
  }
  return keys;
}

function namedValues(batch: RecordBatch, name: string, path: RecordPath): (row: number) => string {
  const vector = path.vector(batch);
  const followed = (text: string, value: Value | undefined, type: DataType): string =>
    value === null || value === undefined ? text : `${text}~${partOf(value, type)}`;
  if (vector) return (row) => followed(name, vector.at(row), vector.type);
  return (row) => path.selectIn(batch, row).reduce((text, { value, type }) => followed(text, value, type), name);
}
