import {
  Decimal,
  isNumberType,
  toDouble,
  typeName,
  types,
  type DataType,
  type Numeric,
  type Value,
} from '@headrace/records';
import { QueryError } from '../errors.ts';
import { constantTerm, strict, type Term } from '../operators/term.ts';
import { commonType, conversion, isDynamic, isMomentType, isTextType, toText, widening } from '../values/casts.ts';
import { ANY_DECIMAL, toNumber } from '../values/numbers.ts';
import { toMoment } from '../values/times.ts';

/** The fewest and the most arguments, and what makes a term of them. */
export type SqlFunction = readonly [least: number, most: number, compile: (...args: Term[]) => Term];

export type SqlFunctions = Readonly<Record<string, SqlFunction>>;

// Each of these converts an argument as Calcite does implicitly, or refuses its type.

function from(term: Term, wanted: string, type: DataType, convert: (value: NonNullable<Value>) => Value): Term {
  if (!isTextType(term.type) && !isDynamic(term.type))
    throw new QueryError(`Expected ${wanted}, but found a value of type ${typeName(term.type)}.`);
  // Blank text becomes null.
  return { ...strict(type, [term], convert), required: false };
}

export const asNumber = (term: Term): Term =>
  isNumberType(term.type) ? term : from(term, 'a number', types.any, toNumber);

/** Calcite sums text as decimals with nine places. Any further places are kept. */
export function asSummand(term: Term): Term {
  if (!isTextType(term.type)) return asNumber(term);
  return strict(ANY_DECIMAL, [asNumber(term)], (value: Numeric) => Decimal.from(value).plus(new Decimal(0n, 9)));
}

export function asDouble(term: Term): Term {
  const isPlain = ['byte', 'short', 'int', 'float', 'double'].includes(term.type.kind);
  return isPlain ? term : strict(types.double, [asNumber(term)], toDouble);
}

/** For positions and counts. */
export const asCount = (term: Term): Term =>
  term.type.kind === 'int'
    ? term
    : strict(types.int, [asNumber(term)], (value: Numeric) => Math.trunc(toDouble(value)));

export const asText = (term: Term): Term =>
  isTextType(term.type) ? term : strict(types.string, [term], (value: NonNullable<Value>) => toText(value, term.type));

export const asBoolean = (term: Term): Term =>
  term.type.kind === 'boolean'
    ? term
    : from(term, 'a condition', types.boolean, conversion(term.type, { type: types.boolean }));

export const asMoment = (term: Term): Term =>
  isMomentType(term.type) ? term : from(term, 'a date or time', types.any, (value) => toMoment(value));

export function widened(term: Term, type: DataType): Term {
  if (term.constant === null) return constantTerm(null, type);
  const convert = widening(term.type, type);
  return convert ? strict(type, [term], convert) : term;
}

/** A NULL has no type of its own. */
export function typeOfAll(terms: readonly Pick<Term, 'type' | 'constant'>[]): DataType {
  const known = terms.filter(({ type, constant }) => constant !== null || type.kind !== 'any').map(({ type }) => type);
  return known.length === 0 ? types.any : known.reduce(commonType);
}

/** Converts `term` if it is text and `other` is something that text can spell. */
export function comparable(term: Term, other: DataType): Term {
  if (!isTextType(term.type)) return term;
  if (isNumberType(other)) return asNumber(term);
  if (isMomentType(other)) return asMoment(term);
  return other.kind === 'boolean' ? asBoolean(term) : term;
}
