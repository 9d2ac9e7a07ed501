import { types, type DataType } from '../../schema/types.ts';
import type { Value } from '../../values/value.ts';
import { NOTHING, pathText, vectorsOf, type Expression, type PathFunction } from '../expression.ts';
import { selected } from '../selected.ts';

export type Present = NonNullable<Value>;

/** An argument's first result as text, or null. */
export type Text = string | null;

/** Undefined selects nothing. */
type Change<T> = (value: T, type: DataType, first: Text, second: Text) => Value | undefined;

const textOrNull = (value: Value | undefined, type: DataType | undefined): Text =>
  value === undefined || value === null ? null : pathText(value, type);

/** Changes each result of the first argument. Up to two more arguments give their first results, as text. */
export function changing(args: readonly Expression[], change: Change<Value>, resultType?: DataType): Expression {
  const [subject, ...others] = args;
  return {
    select(root, here) {
      const subjects = subject!.select(root, here);
      if (subjects.length === 0) return NOTHING;
      const [first = null, second = null] = others.map((each) => {
        const [found] = each.select(root, here);
        return textOrNull(found?.value, found?.type);
      });
      const results = [];
      for (const { value, type, name, parent, key } of subjects) {
        const result = change(value, type, first, second);
        if (result !== undefined) results.push(selected(result, resultType ?? type, name, parent, key));
      }
      return results;
    },
    vector(batch, here) {
      const [source, first, second] = vectorsOf(args, batch, here) ?? [];
      if (source === undefined) return undefined;
      const at = (row: number): Value | undefined => {
        const value = source.at(row);
        if (value === undefined) return undefined;
        return change(
          value,
          source.type,
          textOrNull(first?.at(row), first?.type),
          textOrNull(second?.at(row), second?.type),
        );
      };
      return { type: resultType ?? source.type, at };
    },
  };
}

type Arity = PathFunction['arity'];

export const ofAny = (arity: Arity, change: Change<Value>): PathFunction => ({
  arity,
  compile: (args) => changing(args, change),
});

/** A null selects nothing. */
export const ofPresent = (arity: Arity, change: Change<Present>): PathFunction =>
  ofAny(arity, (value, type, first, second) => (value === null ? undefined : change(value, type, first, second)));

/** Where `change` gives undefined, the value stays as it is. */
export const ofText = (
  arity: Arity,
  change: (text: string, first: Text, second: Text) => string | undefined,
): PathFunction =>
  ofAny(arity, (value, type, first, second) =>
    value === null ? undefined : (change(pathText(value, type), first, second) ?? value),
  );

/** Makes one text of all the results of all its arguments. */
export function gathering(
  name: string,
  args: readonly Expression[],
  combine: (values: readonly Value[], types: readonly DataType[]) => string,
): Expression {
  return {
    select(root, here) {
      const all = args.flatMap((each) => each.select(root, here));
      const text = combine(
        all.map(({ value }) => value),
        all.map(({ type }) => type),
      );
      return [selected(text, types.string, name)];
    },
    vector(batch, here) {
      const vectors = vectorsOf(args, batch, here);
      const at = (row: number): string => {
        const values: Value[] = [];
        const valueTypes: DataType[] = [];
        for (const vector of vectors!) {
          const value = vector.at(row);
          if (value === undefined) continue;
          values.push(value);
          valueTypes.push(vector.type);
        }
        return combine(values, valueTypes);
      };
      return vectors && { type: types.string, at };
    },
  };
}
