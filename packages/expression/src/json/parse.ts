import { ExactParser, MAX_JSON_DEPTH, type ParseOptions } from './exact-parser.ts';
import { isJsonContainer, type JsonValue } from './value.ts';

export { MAX_JSON_DEPTH, type ParseOptions };

/** Up to here our parser is mostly the faster, as it remembers the names of earlier documents. */
const LONGEST_SHORT_TEXT = 512;

// The tokens that `JSON.parse` keeps exactly. Up to 15 digits, a double prints as it was read.
const INTEGER = String.raw`-?[1-9]\d{0,14}|0`;
const FRACTION = String.raw`-?(?=[\d.]{3,16}(?![\d.]))(?:[1-9]\d{0,6}\.|0\.(?!000))\d*[1-9]`;
const UNPREFIXED_STRING = String.raw`"(?!(?:\d+|__proto__)"\s*:)[^"\\]*"`;
const ESCAPED_VALUE = String.raw`"[^"\\]*(?:\\.[^"\\]*)+"(?!\s*:)`;
const BETWEEN = String.raw`[^"\d-]*`;
const TOKEN = String.raw`${UNPREFIXED_STRING}|(?:${INTEGER}|${FRACTION})(?![\d.eE])|${ESCAPED_VALUE}`;

/** A bounded run, so that the regular expression's stack stays small. */
const PLAIN_TOKENS = new RegExp(`${BETWEEN}(?:(?:${TOKEN})${BETWEEN}){0,1000}`, 'y');

function isPlain(text: string): boolean {
  PLAIN_TOKENS.lastIndex = 0;
  for (let start = -1; PLAIN_TOKENS.lastIndex > start;) {
    start = PLAIN_TOKENS.lastIndex;
    if (PLAIN_TOKENS.test(text) && PLAIN_TOKENS.lastIndex === text.length) return true;
  }
  return false;
}

/** Reads one JSON document, after a byte order mark if there is one. Throws `JsonSyntaxError`. */
export function parseJson(text: string, options?: ParseOptions): JsonValue {
  try {
    if (text.length > LONGEST_SHORT_TEXT && isPlain(text)) {
      const value = JSON.parse(text) as JsonValue;
      if (text.length <= 2 * MAX_JSON_DEPTH || fits(value, MAX_JSON_DEPTH)) return value;
    }
  } catch {
    // Our parser says where the fault is, or allows it.
  }
  return new ExactParser(text, options).document();
}

function fits(value: JsonValue, depth: number): boolean {
  if (!isJsonContainer(value)) return true;
  if (depth === 0) return false;
  if (Array.isArray(value)) return value.every((item) => fits(item, depth - 1));
  for (const slot in value) if (!fits(value[slot]!, depth - 1)) return false;
  return true;
}
