import {
  Decimal,
  isArrayValue,
  isMapValue,
  isNumeric,
  Moment,
  RecordValue,
  toDouble,
  valueText,
  type Value,
} from '@headrace/records';
import { compareNumbers, parseNumber } from './numbers.ts';
import { parseMoment } from './times.ts';

type Present = NonNullable<Value>;

/** Orders any two values. Text that is compared with a number or a moment is read as one, if it spells one. */
export function compareValues(left: Present, right: Present): number {
  if (typeof left === typeof right && typeof left !== 'object') {
    if (left === right) return 0;
    if (left < right) return -1;
    if (left > right) return 1;
  }
  if (typeof left === 'string') return -compareValues(right, left);
  const other = typeof right === 'string' ? (readLike(left, right) ?? right) : right;
  if (isNumeric(left) && isNumeric(other)) return compareNumbers(left, other);
  if (left instanceof Moment && other instanceof Moment) return left.compare(other);
  if (left instanceof Uint8Array && other instanceof Uint8Array) return Buffer.compare(left, other);
  const isStructure = typeof left === 'object' && typeof other === 'object';
  return isStructure ? compareValues(spell(left), spell(other)) : compareValues(valueText(left), valueText(other));
}

/**
 * A number for each value, far cheaper to compare: where one is less than another, so is its value. Equal numbers and
 * NaN say nothing. Only values of the kind that comes first get one, because text is compared with numbers as a number.
 */
export function roughRanks(values: readonly Value[]): Float64Array {
  const ranks = new Float64Array(values.length);
  const model = values.find((value) => value !== null);
  const shared = typeof model === 'string' ? sharedLength(model, values) : 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (typeof value === 'string' && typeof model === 'string') ranks[row] = rankOfText(value, shared);
    else if (typeof value === 'number' && typeof model === 'number') ranks[row] = value;
    else ranks[row] = value instanceof Moment && model instanceof Moment ? value.epochMillis : NaN;
  }
  return ranks;
}

/** How many characters all the texts start with, as IDs and URLs do. */
function sharedLength(model: string, values: readonly Value[]): number {
  let length = model.length;
  for (let row = 0; row < values.length && length > 0; row++) {
    const value = values[row];
    if (typeof value !== 'string') continue;
    let at = 0;
    while (at < length && at < value.length && value.charCodeAt(at) === model.charCodeAt(at)) at++;
    length = at;
  }
  return length;
}

/** Seven characters, at seven bits each. Those beyond ASCII are all alike, so nothing after one counts. */
function rankOfText(text: string, start: number): number {
  let rank = 0;
  for (let at = start, code = 0; at < start + 7; at++) {
    if (code < 0x7f) code = at < text.length ? Math.min(text.charCodeAt(at), 0x7f) : 0;
    rank = rank * 0x80 + code;
  }
  return rank;
}

function readLike(model: Present, text: string): Present | undefined {
  if (isNumeric(model)) return parseNumber(text);
  if (model instanceof Moment) return parseMoment(model.kind === 'time' ? 'time' : 'timestamp', text);
  return typeof model === 'boolean' ? text.toLowerCase() : undefined;
}

/** Text that is the same for equal values, and only for them. */
function spell(value: Value): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (value instanceof Decimal) return value.toPlainString().replace(/\.0*$|(\.\d*[1-9])0+$/, '$1');
  if (value instanceof Moment) return `@${value.epochMillis}.${value.nanos}`;
  if (value instanceof Uint8Array) return `x${Buffer.from(value).toString('hex')}`;
  if (isArrayValue(value)) return `[${value.map(spell).join()}]`;
  if (!(value instanceof RecordValue) && !isMapValue(value)) return String(value);
  const members = [...value.entries()].filter(([, member]) => member !== null);
  return `{${members.map(spell).sort().join()}}`;
}

/** A Map finds two keys equal exactly if their values belong in one group. */
export function groupKey(value: Value): unknown {
  if (typeof value === 'string' ? value.charCodeAt(0) !== 0 : typeof value !== 'object' || value === null) return value;
  const text = spell(value);
  return value instanceof Decimal && String(Number(text)) === text ? Number(text) : `\0${text}`;
}

/** Equal for any values that `compareValues` finds equal, whatever their types, and for a few more. */
export function looseKey(value: Value): unknown {
  if (typeof value === 'boolean') return String(value);
  if (typeof value === 'string') {
    const read = parseNumber(value) ?? parseMoment('timestamp', value) ?? parseMoment('time', value);
    return read === undefined ? value.toLowerCase() : looseKey(read);
  }
  return isNumeric(value) ? toDouble(value) : groupKey(value);
}
