import type { JsonValue } from '@headrace/expression/json';
import { compileJsonPath, type JsonPath } from '@headrace/expression/json-path';
import { ambient } from '@headrace/expression';
import { defineProcessor, lazy, property, type Content } from '@headrace/sdk';
import { jsonCodec, maxStringLength, type StringLimit } from '@headrace/sdk/json';
import { ArrayFinder, LargeArray } from './large-array.ts';
import { nullRepresentation, nullText, PATH_DIFFERENCES, readDocument, resultContent } from './path-results.ts';

const LARGEST_PARSED_WHOLE = 1024 * 1024;
const SHARED_NAMES = ['fragment.identifier', 'fragment.count', 'segment.original.filename'];
const INDEX_NAME = ['fragment.index'];

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.SplitJson',
  summary: 'Makes a FlowFile of each item of a JSON array.',
  details:
    'With a path of plain names and indexes, such as `$`, `$.*`, `$.orders` or `$.data.orders[*]`, an array of any size is split in the memory of its largest item.',
  differences: PATH_DIFFERENCES,
  properties: {
    path: property.parsed('JsonPath Expression', compileJsonPath, {
      required: true,
      description: 'Leads to the array, or finds the items one by one.',
    }),
    nullRepresentation,
    maxStringLength,
  },
  relationships: ['split', 'original', 'failure'],
  writes: {
    'fragment.identifier': 'The same for all splits of one FlowFile, and on the original.',
    'fragment.index': "The item's position, from 0.",
    'fragment.count': 'The number of splits. It is on the original too.',
    'segment.original.filename': "The original's filename.",
  },

  create({ path, ...settings }) {
    const whenNull = nullText(settings.nullRepresentation);
    return function* (flowFile, to) {
      let items: JsonValue[] | LargeArray;
      try {
        items = yield* findItems(flowFile.content, path, settings.maxStringLength);
      } catch (error) {
        return to.failure(flowFile, error);
      }
      const count = items instanceof LargeArray ? items.count : items.length;
      const identifier = lazy(() => ambient.uuid());
      const parent = flowFile.withValues(SHARED_NAMES, [
        identifier,
        count,
        lazy(() => flowFile.attribute('filename')!),
      ]);
      const weight = Math.ceil(flowFile.content.weight / count);
      let index = 0;
      for (const item of items) {
        to.split(parent.child(resultContent(item, whenNull, weight), INDEX_NAME, [index++]));
        yield;
      }
      to.original(flowFile.withAttributes({ 'fragment.identifier': identifier, 'fragment.count': count }));
    };
  },
});

function* findItems(content: Content, path: JsonPath, limit: StringLimit): Generator<void, JsonValue[] | LargeArray> {
  const steps = path.steps ?? path.stepsBeforeWildcard;
  if (steps && !content.isParsed(jsonCodec) && content.size > LARGEST_PARSED_WHOLE) {
    const found = yield* new ArrayFinder(content, limit).find(steps);
    if (found instanceof LargeArray) return found;
    if (path.steps) throw notAnArray(path, found);
  }
  const result = path.read(readDocument(content, limit));
  if (Array.isArray(result)) return result;
  throw notAnArray(path, result);
}

const notAnArray = (path: JsonPath, found: unknown): Error =>
  new Error(
    `${path.text} ${found === undefined ? 'is not in the document' : 'is not an array'}, so nothing can be split.`,
  );
