import { bigDecimalToString, JavaRegex, parseBigDecimal } from '@headrace/java-compat';
import {
  compareJsonNumbers,
  isJsonContainer,
  isJsonNumber,
  jsonEquals,
  JsonNumber,
  type AnyJsonNumber,
  type JsonValue,
} from '../json/index.ts';

/** Undefined is a path that found nothing. */
export type Side = JsonValue | JavaRegex | undefined;

/** Undefined when the operator does not apply to the operands, which rejects the item even under a `!`. */
export type Verdict = boolean | undefined;

type Operator = (left: Side, right: Side) => Verdict;

const isValue = (side: Side): side is JsonValue => side !== undefined && !(side instanceof JavaRegex);

const decimalText = (number: AnyJsonNumber): string =>
  typeof number === 'number' ? String(number) : bigDecimalToString(parseBigDecimal(String(number))!);

/** Between text and a number, the left side decides which way they are compared. */
function equals(left: Side, right: Side): boolean {
  if (typeof left === 'string') return left === (isJsonNumber(right) ? decimalText(right) : right);
  if (!isJsonNumber(left)) return isValue(left) && isValue(right) && jsonEquals(left, right);
  if (typeof right !== 'string') return isJsonNumber(right) && compareJsonNumbers(left, right) === 0;
  return (
    parseBigDecimal(right) !== undefined && compareJsonNumbers(left, new JsonNumber(right.replace(/^\+/, ''))) === 0
  );
}

const strictlyEquals = (left: Side, right: Side): boolean =>
  isJsonNumber(left) === isJsonNumber(right) && equals(left, right);

const ordered =
  (accepts: (order: number) => boolean): Operator =>
  (left, right) => {
    if (isJsonNumber(left) && isJsonNumber(right)) return accepts(compareJsonNumbers(left, right));
    return typeof left === 'string' && typeof right === 'string' && accepts(left === right ? 0 : left < right ? -1 : 1);
  };

const isContainer = (side: Side): boolean => isValue(side) && isJsonContainer(side);

const includes = (list: readonly JsonValue[], item: Side): boolean => list.some((member) => equals(item, member));

/** An object is simply not a list, but a scalar makes the operator inapplicable. */
const notAList = (side: Side): Verdict => (isContainer(side) ? false : undefined);

const isIn: Operator = (item, list) => (Array.isArray(list) ? includes(list, item) : notAList(list));

const onLists =
  (test: (left: JsonValue[], right: JsonValue[]) => boolean): Operator =>
  (left, right) => {
    if (!Array.isArray(right)) return notAList(right);
    return Array.isArray(left) ? test(left, right) : notAList(left);
  };

export const not = (verdict: Verdict): Verdict => (verdict === undefined ? undefined : !verdict);

function matches(pattern: JavaRegex, side: Side): boolean {
  const matchesOne = (item: Side): boolean => {
    if (isJsonNumber(item)) return pattern.matches(decimalText(item));
    return pattern.matches(typeof item === 'string' || typeof item === 'boolean' ? String(item) : '');
  };
  return Array.isArray(side) ? side.some(matchesOne) : matchesOne(side);
}

const isEmpty: Operator = (left, right) => {
  if (typeof left !== 'string' && !isContainer(left)) return false;
  if (typeof right !== 'boolean') return undefined;
  return (typeof left === 'string' ? left === '' : Object.keys(left!).length === 0) === right;
};

/** Jayway parses these, but only its Java API can make the operand that they need. */
const neverApplies: Operator = () => undefined;

export const OPERATORS: ReadonlyMap<string, Operator> = new Map<string, Operator>([
  ['==', equals],
  ['!=', (left, right) => !equals(left, right)],
  ['===', strictlyEquals],
  ['!==', (left, right) => !strictlyEquals(left, right)],
  ['<', ordered((order) => order < 0)],
  ['<=', ordered((order) => order <= 0)],
  ['>', ordered((order) => order > 0)],
  ['>=', ordered((order) => order >= 0)],
  [
    '=~',
    (left, right) =>
      right instanceof JavaRegex ? matches(right, left) : left instanceof JavaRegex && matches(left, right),
  ],
  ['in', isIn],
  ['nin', (left, right) => not(isIn(left, right))],
  ['subsetof', onLists((left, right) => left.every((item) => includes(right, item)))],
  ['anyof', onLists((left, right) => left.some((item) => includes(right, item)))],
  ['noneof', onLists((left, right) => !left.some((item) => includes(right, item)))],
  [
    'contains',
    (left, right) =>
      typeof left === 'string'
        ? typeof right === 'string' && left.includes(right)
        : Array.isArray(left) && includes(left, right),
  ],
  [
    'size',
    (left, right) =>
      (typeof left === 'string' || Array.isArray(left)) &&
      isJsonNumber(right) &&
      left.length === Math.trunc(Number(right)),
  ],
  ['empty', isEmpty],
  ['exists', (left, right) => (typeof left === 'boolean' && typeof right === 'boolean' ? left === right : undefined)],
  ['all', neverApplies],
  ['type', neverApplies],
  ['matches', neverApplies],
]);
