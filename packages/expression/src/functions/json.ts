import { javaTrim } from '@headrace/java-compat';
import { compileJsonPath, JsonPathError } from '../json-path/index.ts';
import {
  jsonDouble,
  jsonNumber,
  JsonSyntaxError,
  jsonText,
  parseJson,
  stringifyJson,
  type JsonValue,
} from '../json/index.ts';
import { isWhole, toDouble, type Numeric } from '../numbers.ts';
import { prepared, required, text, type Reader, type Run } from '../operands.ts';
import { methodsOf, type Methods } from './define.ts';
import { testing } from './shapes.ts';

const onDocument = methodsOf({ subject: required(text, 'JSON text'), result: 'string', ifNull: null });

const path = required(prepared(compileJsonPath), 'path');

/** An argument keeps its type: `1` is written as a number, and `'1'` as text. */
const jsonValue: Reader<JsonValue> = ({ type, run }) => {
  if (type === 'string' || type === 'boolean') return run as Run<JsonValue>;
  if (type !== 'number') throw new Error(`JSON has no type ${type}. Call format() or toNumber() first`);
  return (subject, evaluation) => {
    const value = run(subject, evaluation) as Numeric | null;
    if (value === null) return null;
    return isWhole(value) ? jsonNumber(String(value)) : jsonDouble(toDouble(value));
  };
};

/** A list of one stands for its item. */
function resultText(value: JsonValue | undefined): string {
  if (Array.isArray(value) && value.length === 1) return resultText(value[0]);
  return value === null || value === undefined ? '' : jsonText(value);
}

/** As in NiFi, a path that does not suit the document gives empty text. */
function applying(json: string, apply: (document: JsonValue) => string): string {
  const document = parseJson(json);
  try {
    return apply(document);
  } catch (error) {
    if (error instanceof JsonPathError) return '';
    throw error;
  }
}

/** A path that finds nothing changes nothing. */
const editing = (json: string, edit: (document: JsonValue) => void): string =>
  applying(json, (document) => {
    edit(document);
    return stringifyJson(document);
  });

/** The array or object in the text. Undefined if it does not look like one; throws if it only looks like one. */
export function parseJsonContainer(value: string): JsonValue | undefined {
  const trimmed = javaTrim(value);
  const ends = trimmed.charAt(0) + trimmed.slice(-1);
  return ends === '[]' || ends === '{}' ? parseJson(trimmed) : undefined;
}

function isJson(value: string): boolean {
  try {
    return parseJsonContainer(value) !== undefined;
  } catch (error) {
    if (error instanceof JsonSyntaxError) return false;
    throw error;
  }
}

export const jsonMethods: Methods = {
  isJson: testing([], isJson),
  jsonPath: onDocument([path], (json, at) => applying(json, (document) => resultText(at.read(document)))),
  jsonPathDelete: onDocument([path], (json, at) => editing(json, (document) => at.delete(document))),
  jsonPathSet: onDocument([path, jsonValue], (json, at, value) => editing(json, (document) => at.set(document, value))),
  jsonPathAdd: onDocument([path, jsonValue], (json, at, value) => editing(json, (document) => at.add(document, value))),
  // Unlike the two above, NiFi always puts the value as text.
  jsonPathPut: onDocument([path, required(text, 'key'), text], (json, at, key, value) =>
    applying(json, (document) => (at.put(document, key, value) ? stringifyJson(document) : '')),
  ),
};
