import { parseJson, stringifyJson, type JsonValue } from '@headrace/expression/json';
import { utf8 } from '@headrace/java-compat';
import { actualCharset } from '../content/actual-charset.ts';
import type { Codec, Content } from '../content/content.ts';

/** JSON is UTF-8, unless a byte order mark says UTF-16. */
export function jsonTextOf(content: Content): string {
  try {
    return content.text();
  } catch (error) {
    const charset = actualCharset(content);
    if (charset === utf8) throw error;
    return content.text(charset);
  }
}

/** One JSON document: `content.as(jsonCodec)` and `Content.fromValue(value, jsonCodec)`. */
export const jsonCodec: Codec<JsonValue> = {
  parse: (content) => parseJson(jsonTextOf(content)),
  format: stringifyJson,
};
