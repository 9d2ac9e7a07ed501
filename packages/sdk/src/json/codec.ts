import { parseJson, stringifyJson, type JsonValue } from '@headrace/expression/json';
import { charsetNamed } from '@headrace/java-compat';
import type { Codec, Content } from '../content/content.ts';

/** JSON is UTF-8, unless a byte order mark says UTF-16, as it does in files that PowerShell writes. */
export function jsonTextOf(content: Content): string {
  try {
    return content.text();
  } catch (error) {
    if (!/^(?:fffe|feff)$/.test(content.slice(0, 2).bytes().toString('hex'))) throw error;
    return content.text(charsetNamed('UTF-16'));
  }
}

/** One JSON document: `content.as(jsonCodec)` and `Content.fromValue(value, jsonCodec)`. */
export const jsonCodec: Codec<JsonValue> = {
  parse: (content) => parseJson(jsonTextOf(content)),
  format: stringifyJson,
};
