import { isJsonObject, parseJson, type JsonObject, type JsonValue } from '@headrace/expression/json';
import { utf8, type Charset } from '@headrace/java-compat';
import { Content } from '@headrace/sdk';
import { forEachJsonLine, jsonCodec } from '@headrace/sdk/json';

export const INPUT_FORMATS = ['NDJSON', 'JSON Array', 'Single JSON'] as const;

export type InputFormat = (typeof INPUT_FORMATS)[number];

/** The condition of properties that apply where the content may hold several documents. */
export const WITH_SEVERAL = { format: ['JSON Array', 'NDJSON'] };

function asDocument(value: JsonValue): JsonObject {
  if (!isJsonObject(value)) throw new Error('A document must be a JSON object. Check "Input Content Format".');
  return value;
}

export function* documentsIn(encoded: Content, format: InputFormat, charset: Charset): Generator<JsonObject, void> {
  const content = charset === utf8 ? encoded : Content.from(encoded.text(charset));
  if (format === 'NDJSON') {
    const read: JsonObject[] = [];
    const chunks = forEachJsonLine(content, (line) => read.push(asDocument(parseJson(line))));
    for (let isDone = false; !isDone; yield* read.splice(0)) isDone = chunks.next().done === true;
    return;
  }
  const value = content.as(jsonCodec);
  if (format === 'Single JSON') yield asDocument(value);
  else if (Array.isArray(value)) yield* value.map(asDocument);
  else throw new Error('The content is not a JSON array. Check "Input Content Format".');
}
