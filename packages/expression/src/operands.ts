import { dateToString, javaTrim } from '@headrace/java-compat';
import { instantAt, instantText, textToDate, textToInstant, type Instant } from './instants.ts';
import { memoize } from './memoize.ts';
import { numberText, parseNumber, toInt, toWhole, type Numeric, type Whole } from './numbers.ts';
import type { Evaluation, ResultType, Subject } from './types.ts';

/** How a value of each type is held. Any value may also be null. */
export interface Values {
  string: string;
  boolean: boolean;
  number: Numeric;
  date: number;
  instant: Instant;
}

export type Run<T> = (subject: Subject, evaluation: Evaluation | undefined) => T;

/** A compiled part of an expression. Its type is known at compile time, so conversions are chosen only once. */
export interface Operand {
  readonly type: ResultType;
  readonly run: Run<unknown>;
  readonly isConstant?: boolean;
}

/** Compiles the reading of an operand as a `T`. */
export type Reader<T> = (operand: Operand) => Run<T>;

export const NO_SUBJECT: Subject = { attribute: () => undefined, attributeNames: () => [] };

export const operand = <Type extends ResultType>(type: Type, run: Run<Values[Type] | null>): Operand => ({ type, run });

export const constant = <Type extends ResultType>(type: Type, value: Values[Type] | null): Operand => ({
  type,
  run: () => value,
  isConstant: true,
});

/** The value of a constant operand. */
export const readNow = <T>(reader: Reader<T>, source: Operand): T => reader(source)(NO_SUBJECT, undefined);

function mapped<T, R>(run: Run<T | null>, convert: (value: T) => R): Run<R | null> {
  return (subject, evaluation) => {
    const value = run(subject, evaluation);
    return value === null ? null : convert(value);
  };
}

type Conversions<T> = { readonly [Type in ResultType]?: (value: Values[Type]) => T | null };

function converting<Type extends ResultType>(
  target: Type,
  conversions: Conversions<Values[Type]>,
): Reader<Values[Type] | null> {
  return ({ type, run }) => {
    if (type === target) return run as Run<Values[Type] | null>;
    const convert = conversions[type] as ((value: unknown) => Values[Type] | null) | undefined;
    if (!convert) throw new Error(`A value of type ${type} cannot be used where the type ${target} is needed`);
    return mapped(run, convert);
  };
}

export const text = converting('string', {
  boolean: (value) => (value ? 'true' : 'false'),
  number: numberText,
  date: dateToString,
  instant: instantText,
});

export const boolean = converting('boolean', { string: (value) => javaTrim(value).toLowerCase() === 'true' });

export const numeric = converting('number', {
  string: parseNumber,
  date: (millis) => millis,
  instant: ({ millis }) => millis,
});

export const date = converting('date', {
  string: textToDate,
  number: (value) => Number(toWhole(value)),
  // As in NiFi, dates and instants convert to each other only through toNumber().
  instant: () => null,
});

export const instant = converting('instant', {
  string: textToInstant,
  number: (value) => instantAt(Number(toWhole(value))),
  date: () => null,
});

export const whole: Reader<Whole | null> = (source) => mapped(numeric(source), toWhole);

export const int: Reader<number | null> = (source) => mapped(whole(source), toInt);

/** Text that needs compiling, such as a pattern: once if it is constant, and otherwise once per recent value. */
export const prepared =
  <T extends object>(compile: (text: string) => T): Reader<T | null> =>
  (source) =>
    mapped(text(source), memoize(compile));

/** `what` completes a sentence such as "The delimiter is missing". */
export const required =
  <T>(reader: Reader<T | null>, what: string): Reader<T> =>
  (source) => {
    const run = reader(source);
    return (subject, evaluation) => {
      const value = run(subject, evaluation);
      if (value === null) throw new Error(`The ${what} is missing, or is not of the right type`);
      return value;
    };
  };

/** Joins operands as text; null adds nothing. */
export function concatenate(parts: readonly Operand[]): Operand {
  const runs = parts.map(text);
  return operand('string', (subject, evaluation) => {
    let result = '';
    for (const run of runs) result += run(subject, evaluation) ?? '';
    return result;
  });
}
