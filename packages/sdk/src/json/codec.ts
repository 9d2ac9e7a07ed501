import { parseJson, stringifyJson, type JsonValue } from '@headrace/expression/json';
import type { Codec } from '../content/content.ts';

/** One UTF-8 JSON document: `content.as(jsonCodec)` and `Content.fromValue(value, jsonCodec)`. */
export const jsonCodec: Codec<JsonValue> = {
  parse: (content) => parseJson(content.text()),
  format: stringifyJson,
};
