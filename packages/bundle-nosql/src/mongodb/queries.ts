import { isJsonNumber, isJsonObject, members, type JsonObject, type JsonValue } from '@headrace/expression/json';
import { compileDatePattern, utf8, type Charset } from '@headrace/java-compat';
import {
  FlowFile,
  property,
  type AttributeChanges,
  type ContentLike,
  type Route,
  type Routes,
  type Step,
  type Values,
} from '@headrace/sdk';
import { jsonTextOf } from '@headrace/sdk/json';
import type { AbstractCursor, Collection, Document, FindCursor, SortDirection } from 'mongodb';
import { throwIfOutage } from './driver.ts';
import { EXACT_VALUES, spacedJson, toJson } from './from-bson.ts';
import { parseShellJson } from './shell-syntax.ts';
import { documentFromJson } from './to-bson.ts';

const expressions = 'flowfile';
const RESULTS_PER_TURN = 64;
const LARGE = 64 * 1024;

/** For a property. Blank text counts as unset. */
export function parseObject(text: string): JsonValue | undefined {
  if (text.trim() === '') return undefined;
  const value = parseShellJson(text);
  if (!isJsonObject(value)) throw new Error('expected a JSON object');
  return value;
}

export const documentIn = ({ content }: FlowFile, charset: Charset = utf8): Document =>
  documentFromJson(parseShellJson(charset === utf8 ? jsonTextOf(content) : content.text(charset)));

export const queryAttributeProperty = property.text('Query Output Attribute', {
  description: 'An attribute that gets the query.',
  formerly: 'mongo-query-attribute',
  expressions,
});

export const findProperties = {
  query: property.parsed('Query', parseObject, {
    description: 'Which documents to read. Without it, the content of the input is the query, and a source reads all.',
    expressions,
  }),
  queryAttribute: queryAttributeProperty,
  projection: property.parsed('Projection', parseObject, { description: 'Which fields to read.', expressions }),
  sort: property.parsed('Sort', parseObject, { description: 'The order of the documents.', expressions }),
  limit: property.integer('Limit', { description: 'The most documents to read.', min: 0, expressions }),
  batchSize: property.tuning('Batch Size'),
};

export const jsonProperties = {
  jsonType: property.oneOf(
    'JSON Type',
    { Extended: 'Extended JSON', Standard: 'Standard JSON' },
    { description: 'Standard JSON has ids and dates as plain text.', formerly: 'json-type', default: 'Extended' },
  ),
  datePattern: property.parsed('Date Format', (text) => compileDatePattern(text), {
    description: 'The Java pattern of dates in Standard JSON.',
    formerly: 'mongo-date-format',
    default: "yyyy-MM-dd'T'HH:mm:ss'Z'",
    expressions,
  }),
  charset: property.charset('Character Set', {
    description: 'Of the output.',
    formerly: 'mongo-charset',
    default: 'UTF-8',
    expressions,
  }),
};

export const findAttributes = {
  'mongo.database.name': 'The database that was read.',
  'mongo.collection.name': 'The collection that was read.',
};

/** Opens the query, and gives the attributes that its results get. */
export function find(
  { query, queryAttribute, projection, sort, limit }: Values<typeof findProperties>,
  collection: Collection,
  input: FlowFile | undefined,
): { cursor: FindCursor<Document>; attributes: AttributeChanges } {
  const [given, fields, order] = [query?.(input), projection?.(input), sort?.(input)];
  if (given === undefined && query?.isConstant === false) throw new Error('"Query" is empty for this FlowFile.');
  const filter = given ? documentFromJson(given) : input ? documentIn(input) : {};
  const cursor = collection.find<Document>(filter, EXACT_VALUES);
  if (fields) cursor.project(documentFromJson(fields));
  if (order) cursor.sort(new Map(members(order as JsonObject).map(([name, way]) => [name, toDirection(way)])));
  if (limit) cursor.limit(limit(input));
  const name = queryAttribute?.(input);
  const attributes = {
    'mime.type': 'application/json',
    'mongo.database.name': collection.dbName,
    'mongo.collection.name': collection.collectionName,
    ...(name && { [name]: spacedJson(toJson(filter)) }),
  };
  return { cursor, attributes };
}

const toDirection = (way: JsonValue): SortDirection => (isJsonNumber(way) ? Number(way) : way) as SortDirection;

/** The documents in groups of `size`, but for the last. */
export async function* inGroups(cursor: AbstractCursor<Document>, size: number): AsyncGenerator<Document[], void> {
  try {
    let group: Document[] = [];
    while (await cursor.hasNext()) {
      for (const document of cursor.readBufferedDocuments()) {
        if (group.push(document) < size) continue;
        yield group;
        group = [];
      }
    }
    if (group.length > 0) yield group;
  } finally {
    await cursor.close();
  }
}

export const resultOf = (input: FlowFile | undefined, content: ContentLike, attributes: AttributeChanges): FlowFile =>
  (input?.child(content) ?? FlowFile.create(content)).withAttributes(attributes);

/** A step that runs a query for each input, or as a source. It fails an input only while no result has left. */
export function queryStep<Results extends string>(
  relationship: Results,
  run: (input: FlowFile | undefined) => AsyncGenerator<FlowFile, void>,
): Step<Results | 'original' | 'failure'> {
  async function* route(to: Routes<Results | 'original' | 'failure'>, input?: FlowFile): AsyncGenerator<void, void> {
    const send: Route = to[relationship];
    let sent = 0;
    try {
      for await (const result of run(input)) {
        send(result);
        if (++sent % RESULTS_PER_TURN === 0 || result.content.weight > LARGE) yield;
      }
      if (input) to.original(input);
    } catch (error) {
      throwIfOutage(error);
      if (!input || sent > 0) throw error;
      to.failure(input, error);
    }
  }
  return { poll: (to) => route(to), transform: (input, to) => route(to, input) };
}
