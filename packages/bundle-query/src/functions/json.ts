import { memoize } from '@headrace/expression';
import {
  isJsonContainer,
  isJsonObject,
  jsonText,
  parseJson,
  stringifyJson,
  type JsonValue,
} from '@headrace/expression/json';
import { compileJsonPath } from '@headrace/expression/json-path';
import {
  excerpt,
  isArrayValue,
  isMapValue,
  Moment,
  RecordValue,
  types,
  valueText,
  type DataType,
  type Value,
} from '@headrace/records';
import { QueryError } from '../errors.ts';
import type { Term } from '../operators/term.ts';
import { momentText } from '../values/times.ts';
import { asText, type SqlFunction, type SqlFunctions } from './arguments.ts';
import { lenient } from './logic.ts';

/** Text that is JSON already, and is put into other JSON as it is. Told from other text by identity. */
export const JSON_TEXT: DataType = { kind: 'string' };

export function toJson(value: Value, type: DataType = types.any): string {
  if (typeof value === 'string') return type === JSON_TEXT ? value : JSON.stringify(value);
  if (value instanceof Moment) return JSON.stringify(momentText(value));
  if (value instanceof Uint8Array) return JSON.stringify(Buffer.from(value).toString('base64'));
  if (isArrayValue(value)) return `[${value.map((item) => toJson(item)).join()}]`;
  if (!(value instanceof RecordValue) && !isMapValue(value)) return valueText(value, type);
  return `{${[...value.entries()].map(([name, member]) => jsonMember(name, member)).join()}}`;
}

export function jsonMember(name: Value, value: Value, type?: DataType): string {
  if (name === null) throw new QueryError('The key of a JSON member is null.');
  return `${JSON.stringify(valueText(name))}:${toJson(value, type)}`;
}

const pathOf = memoize((text: string) => {
  const [, mode = 'strict', path] = /^\s*(?:(lax|strict)\s+)?([^]*)$/i.exec(text)!;
  return { isLax: mode.toLowerCase() === 'lax', path: compileJsonPath(path!) };
});

const asDocument = (term: Term): Term =>
  lenient(
    types.string,
    [term],
    ([value = null]) => (value === null || typeof value === 'string' ? value : toJson(value)),
    false,
  );

/** `result` gives undefined for something that the function cannot return. In strict mode that is an error. */
function searching(
  type: DataType,
  result: (found: JsonValue, wrapper: Value) => Value | undefined,
  missing?: Value,
): SqlFunction {
  const search = ([document, text, wrapper, onEmpty, ifEmpty, onError, ifError]: Value[]): Value => {
    if (document === null || text === null) return null;
    const { isLax, path } = pathOf(text as string);
    let [behaviour, fallback] = [onError, ifError];
    try {
      const found = path.read(parseJson(document as string));
      const value = found === undefined ? undefined : result(found, wrapper!);
      if (value !== undefined) return value;
      if (isLax && missing !== undefined) return missing;
      if (isLax) [behaviour, fallback] = [onEmpty, ifEmpty];
    } catch (error) {
      if (onError === 'ERROR') throw error;
    }
    if (behaviour === 'ERROR') throw new QueryError(`The JSON has no suitable value at ${excerpt(path.text)}.`);
    return behaviour === 'NULL' ? (missing ?? null) : fallback!;
  };
  return [
    7,
    7,
    (document, path, ...rest) =>
      lenient(
        type,
        [asDocument(document), asText(path), ...rest.map((term) => (type === types.boolean ? term : asText(term)))],
        search,
        false,
      ),
  ];
}

function hasShape(text: string, shape: Value): boolean {
  try {
    const value = parseJson(text);
    if (shape === 'SCALAR') return !isJsonContainer(value);
    return shape === 'OBJECT' ? isJsonObject(value) : shape !== 'ARRAY' || Array.isArray(value);
  } catch {
    return false;
  }
}

export const jsonFunctions: SqlFunctions = {
  JSON_VALUE: searching(types.string, (found) =>
    isJsonContainer(found) || found === null ? undefined : jsonText(found),
  ),
  JSON_EXISTS: searching(types.boolean, (found) => found !== null, false),
  JSON_QUERY: searching(JSON_TEXT, (found, wrapper) => {
    const wraps = wrapper === 'WITH' || (wrapper === 'CONDITIONAL' && !Array.isArray(found));
    return wraps || isJsonContainer(found) ? stringifyJson(wraps ? [found] : found) : undefined;
  }),
  'FORMAT JSON': [1, 1, (text) => ({ ...asText(text), type: JSON_TEXT })],
  'IS JSON': [
    2,
    2,
    (text, shape) =>
      lenient(
        types.boolean,
        [asText(text)],
        ([value]) => (value === null ? null : hasShape(value as string, shape.constant!)),
        false,
      ),
  ],
  JSON_ARRAY: [
    1,
    Infinity,
    ({ constant: keepsNulls }, ...items) =>
      lenient(JSON_TEXT, items, (values) => {
        const texts = values.flatMap((value, index) =>
          value === null && !keepsNulls ? [] : toJson(value, items[index]!.type),
        );
        return `[${texts.join()}]`;
      }),
  ],
  JSON_OBJECT: [
    1,
    Infinity,
    ({ constant: keepsNulls }, ...pairs) =>
      lenient(JSON_TEXT, pairs, (values) => {
        const members = values.flatMap((value, index) =>
          index % 2 === 0 || (value === null && !keepsNulls)
            ? []
            : jsonMember(values[index - 1]!, value, pairs[index]!.type),
        );
        return `{${members.join()}}`;
      }),
  ],
};
