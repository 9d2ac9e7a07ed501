import { isJsonContainer, type JsonValue } from '@headrace/expression/json';
import { Content, property } from '@headrace/sdk';
import { jsonCodec, type StringLimit } from '@headrace/sdk/json';

export const nullRepresentation = property.oneOf('Null Value Representation', ['empty string', "the string 'null'"], {
  default: 'empty string',
  description: 'What a result that is null becomes.',
});

export const nullText = (representation: string): string => (representation === 'empty string' ? '' : 'null');

export const PATH_DIFFERENCES = [
  'Content that goes on after its first JSON document goes to `failure`. NiFi drops the rest.',
  'A decimal with more digits than a double holds keeps them. NiFi rounds it.',
  'Bytes that are not UTF-8 go to `failure`, and a byte order mark is allowed.',
  'A path that cannot be applied to a document, such as `sum()` of an empty array, sends it to `failure`. NiFi rolls back and tries it again for ever.',
  '`max()` of negative numbers, `last()` of a single item, and a deep scan through array items such as `$..[0].id` give the right answer, which Jayway does not.',
];

export function readDocument(content: Content, limit: StringLimit): JsonValue {
  const document = content.as(jsonCodec);
  if (document === null) throw new Error('The JSON document is null, so no path can be read from it.');
  if (limit.concerns(content)) limit.check(document);
  return document;
}

/** An array or an object stays a value, so that a JSON step after this one need not parse it. */
export function resultContent(value: JsonValue, whenNull: string, weight: number): Content {
  if (isJsonContainer(value)) return Content.fromValue(value, jsonCodec, weight);
  return Content.from(value === null ? whenNull : String(value));
}
