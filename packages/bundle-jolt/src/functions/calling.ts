import type { JsonValue } from '@headrace/expression/json';

/** Undefined is no value: the line then tries its next choice, or leaves the member as it is. */
export type Result = JsonValue | undefined;

export type JoltFunction = (args: JsonValue[]) => Result;

/** Several arguments and one array mean the same to most functions. */
export const ofList =
  (many: (items: JsonValue[]) => Result, one: (value: JsonValue) => Result = () => undefined): JoltFunction =>
  (args) => {
    const given = args.length === 1 ? args[0]! : args;
    if (Array.isArray(given)) return given.length > 0 ? many(given) : undefined;
    return given === null ? undefined : one(given);
  };

/** Converts one value, or those items of a list that it can. */
export const ofEach = (convert: (value: JsonValue) => Result): JoltFunction =>
  ofList((items) => items.map((item) => convert(item) ?? item), convert);

/** For functions whose first argument says what to do with the others, or with the one array after it. */
export const withFirst = (apply: (first: JsonValue, rest: JsonValue) => Result): JoltFunction =>
  ofList(([first, ...rest]) => (rest.length === 0 ? undefined : apply(first!, rest.length === 1 ? rest[0]! : rest)));

export const allText = (items: readonly JsonValue[]): items is string[] =>
  items.every((item) => typeof item === 'string');
