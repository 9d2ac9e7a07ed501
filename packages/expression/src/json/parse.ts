import { ExactParser, MAX_JSON_DEPTH, type ParseOptions } from './exact-parser.ts';
import { isJsonContainer, type JsonValue } from './value.ts';

export { MAX_JSON_DEPTH, type ParseOptions };

const UNUSUAL_NUMBER = String.raw`-0(?!\.)|-?(?:\d{16}|\d{8,}\.|0\.000|\d+(?:\.\d{9}|(?:\.\d*0|(?:\.\d+)?[eE][+-]?\d+)[\s,\]}]))`;
const UNUSUAL_NAME = String.raw`"(?:\d+"\s*:|__proto__)|\\u00(?:00|3\d|5[fF]|7[024]|6[fF])`;

/** Finds all that `JSON.parse` would not keep exactly. It may also match inside a string, which only costs time. */
const UNUSUAL = new RegExp(String.raw`[:,[]\s*(?:${UNUSUAL_NUMBER})|${UNUSUAL_NAME}`);

/** Reads one JSON document, after a byte order mark if there is one. Throws `JsonSyntaxError`. */
export function parseJson(text: string, options?: ParseOptions): JsonValue {
  if (!UNUSUAL.test(text)) {
    try {
      const value = JSON.parse(text) as JsonValue;
      if (typeof value !== 'number' && (text.length <= 2 * MAX_JSON_DEPTH || fits(value, MAX_JSON_DEPTH))) return value;
    } catch {
      // Our parser says where the fault is, or allows it.
    }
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
