import { NO_SUBJECT, operand, type Operand, type Reader, type Run, type Values } from '../operands.ts';
import type { ResultType } from '../types.ts';

/** A function that follows a colon. */
export interface Method {
  /** The least and the most arguments that it takes. */
  readonly arity: readonly [number, number];
  compile(subject: Operand, ...operands: Operand[]): Operand;
}

export type Methods = Readonly<Record<string, Method>>;

/** What most functions have in common: the type they read, the type they give, and their answer for null. */
interface Shape<In, Type extends ResultType> {
  readonly subject: Reader<In | null>;
  readonly result: Type;
  readonly ifNull: Values[Type] | null;
}

type Readers<Arguments> = { readonly [Index in keyof Arguments]: Reader<Arguments[Index]> };

export type Define<In, Out> = <Arguments extends unknown[]>(
  parameters: readonly [...Readers<Arguments>],
  apply: (value: In, ...values: Arguments) => Out | null,
) => Method;

const optionalReaders = new WeakSet<Reader<unknown>>();

/** A trailing argument that may be left out. */
export function optional<T>(reader: Reader<T>): Reader<T | undefined> {
  const marked: Reader<T> = (source) => reader(source);
  optionalReaders.add(marked);
  return marked;
}

/** Defines functions of one shape. Their arguments are evaluated only for a subject that is not null. */
export function methodsOf<In, Type extends ResultType>(shape: Shape<In, Type>): Define<In, Values[Type]> {
  return (parameters, apply) => {
    const readers = parameters as readonly Reader<unknown>[];
    return {
      arity: [readers.filter((reader) => !optionalReaders.has(reader)).length, readers.length],
      compile(subject, ...operands) {
        const runs = operands.map((source, index) => fold(readers[index]!(source), source));
        const areConstant = operands.every((source) => source.isConstant);
        const call = apply as (value: In, ...values: unknown[]) => Values[Type] | null;
        return operand(shape.result, link(shape.subject(subject), shape.ifNull, call, runs, areConstant));
      },
    };
  };
}

function fold(run: Run<unknown>, source: Operand): Run<unknown> {
  if (!source.isConstant) return run;
  const value = run(NO_SUBJECT, undefined);
  return () => value;
}

const absent: Run<unknown> = () => undefined;

function link<In, Out>(
  read: Run<In | null>,
  ifNull: Out,
  apply: (value: In, ...values: unknown[]) => Out,
  runs: readonly Run<unknown>[],
  areConstant: boolean,
): Run<Out> {
  if (runs.length > 2) {
    return (subject, evaluation) => {
      const value = read(subject, evaluation);
      return value === null ? ifNull : apply(value, ...runs.map((run) => run(subject, evaluation)));
    };
  }
  if (areConstant) {
    const [first, second] = runs.map((run) => run(NO_SUBJECT, undefined));
    return (subject, evaluation) => {
      const value = read(subject, evaluation);
      return value === null ? ifNull : apply(value, first, second);
    };
  }
  const [first = absent, second = absent] = runs;
  return (subject, evaluation) => {
    const value = read(subject, evaluation);
    return value === null ? ifNull : apply(value, first(subject, evaluation), second(subject, evaluation));
  };
}
