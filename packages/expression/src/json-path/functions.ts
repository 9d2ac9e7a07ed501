import {
  isJsonContainer,
  isJsonNumber,
  isJsonObject,
  javaText,
  jsonDouble,
  memberNames,
  type JsonValue,
} from '../json/index.ts';
import { JsonPathError } from './json-path-error.ts';

/** Undefined is an item that is not there. */
export type PathFunction = (subject: JsonValue, args: JsonValue[]) => JsonValue | undefined;

const itemsOf = (subject: JsonValue): JsonValue[] => (Array.isArray(subject) ? subject : []);

const spread = (args: JsonValue[]): JsonValue[] => args.flatMap((arg) => arg);

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

const aggregate =
  (compute: (numbers: number[]) => number): PathFunction =>
  (subject, args) => {
    const numbers = [...itemsOf(subject), ...spread(args)].filter(isJsonNumber).map(Number);
    if (numbers.length === 0) throw new JsonPathError('There are no numbers to aggregate.');
    return jsonDouble(compute(numbers));
  };

function standardDeviation(numbers: number[]): number {
  const total = sum(numbers);
  const count = numbers.length;
  return Math.sqrt(sum(numbers.map((number) => number * number)) / count - (total * total) / count / count);
}

function itemAt(subject: JsonValue, index: JsonValue | undefined): JsonValue | undefined {
  if (!isJsonNumber(index)) throw new JsonPathError('index() needs a number.');
  if (!Array.isArray(subject)) throw new JsonPathError('first(), last() and index() need an array.');
  return subject.at(Number(index));
}

function length(subject: JsonValue, [counted]: JsonValue[]): JsonValue {
  const target = Array.isArray(counted) ? counted : subject;
  if (Array.isArray(target)) return target.length;
  return isJsonContainer(target) ? Object.keys(target).length : null;
}

export const FUNCTIONS: ReadonlyMap<string, PathFunction> = new Map<string, PathFunction>([
  ['min', aggregate((numbers) => numbers.reduce((least, number) => Math.min(least, number)))],
  ['max', aggregate((numbers) => numbers.reduce((most, number) => Math.max(most, number)))],
  ['sum', aggregate(sum)],
  ['avg', aggregate((numbers) => sum(numbers) / numbers.length)],
  ['stddev', aggregate(standardDeviation)],
  ['length', length],
  ['size', length],
  ['keys', (subject) => (isJsonObject(subject) ? memberNames(subject) : null)],
  [
    'concat',
    (subject, args) =>
      [...itemsOf(subject).filter((item) => typeof item === 'string'), ...spread(args)]
        .map((item) => (item === null ? '' : javaText(item)))
        .join(''),
  ],
  ['append', (subject, args) => (Array.isArray(subject) ? [...subject, ...args] : subject)],
  ['first', (subject) => itemAt(subject, 0)],
  ['last', (subject) => itemAt(subject, -1)],
  ['index', (subject, args) => itemAt(subject, spread(args).find(isJsonNumber))],
]);
