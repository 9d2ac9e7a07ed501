import { digestNamed, memoize, nameBasedUuid, uuidBytes } from '@headrace/expression';
import { parseJson } from '@headrace/expression/json';
import { charsetNamed, utf8, type Charset } from '@headrace/java-compat';
import { excerpt } from '../../errors.ts';
import { jsonText } from '../../json/value-writer.ts';
import { fromJson, JsonInference } from '../../json/json-values.ts';
import { types, type DataType } from '../../schema/types.ts';
import { coerce } from '../../values/coerce.ts';
import { NO_FORMATS } from '../../values/moment.ts';
import { valueText } from '../../values/text.ts';
import { isArrayValue, type Value } from '../../values/value.ts';
import type { PathFunction, PathFunctions } from '../expression.ts';
import { changing, ofAny, ofPresent, ofText, type Present, type Text } from './shapes.ts';

const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;
const COMPACT = { formats: NO_FORMATS };

const digests = memoize(digestNamed);
const charsets = memoize(charsetNamed);
const charsetOf = (name: Text): Charset => (name ? charsets(name) : utf8);

function requireText(name: string, value: Present, type: DataType): string {
  if (typeof value !== 'string') throw new TypeError(`${name}() needs text, not ${excerpt(valueText(value, type))}.`);
  return value;
}

/** Text gives text, and bytes give bytes. */
const recoding = (name: string, recode: (bytes: Buffer) => Buffer): PathFunction =>
  ofPresent([1, 1], (value, type) =>
    value instanceof Uint8Array
      ? recode(Buffer.from(value))
      : utf8.decode(recode(utf8.encode(requireText(name, value, type)))),
  );

function decodeBase64(bytes: Buffer): Buffer {
  const text = bytes.toString('latin1');
  const isWhole = text.endsWith('=') ? text.length % 4 === 0 : text.length % 4 !== 1;
  if (!isWhole || !BASE64.test(text)) throw new SyntaxError(`${excerpt(text)} is not Base64.`);
  return Buffer.from(text, 'base64');
}

/** Objects become records of inferred types, so that later paths can look into them. */
function unescapeJson(text: string): Value {
  const json = parseJson(text);
  const inference = new JsonInference();
  inference.add(json, NO_FORMATS);
  return fromJson(json, inference.type());
}

const isBinary = (value: Value): boolean => value instanceof Uint8Array || isArrayValue(value);

export const encodingFunctions: PathFunctions = {
  toString: ofPresent([2, 2], (value, type, charset) =>
    isBinary(value) ? charsetOf(charset).decode(coerce(value, types.bytes) as Uint8Array) : valueText(value, type),
  ),
  toBytes: ofPresent([2, 2], (value, type, charset) => charsetOf(charset).encode(requireText('toBytes', value, type))),
  base64Encode: recoding('base64Encode', (bytes) => Buffer.from(bytes.toString('base64'))),
  base64Decode: recoding('base64Decode', decodeBase64),
  hash: ofText([2, 2], (text, algorithm) =>
    algorithm ? digests(algorithm)(utf8.encode(text)).toString('hex') : undefined,
  ),
  uuid5: ofAny([1, 2], (value, type, namespace) =>
    value === null
      ? nameBasedUuid(5, '')
      : nameBasedUuid(5, valueText(value, type), namespace === null ? null : uuidBytes(namespace)),
  ),
  escapeJson: {
    arity: [1, 1],
    compile: (args) =>
      changing(args, (value, type) => (value === null ? undefined : jsonText(value, type, COMPACT)), types.string),
  },
  unescapeJson: ofPresent([1, 3], (value, type) => unescapeJson(requireText('unescapeJson', value, type))),
};
