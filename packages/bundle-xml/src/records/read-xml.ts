import {
  type Column,
  failedAt,
  MalformedRecordError,
  readerOf,
  RecordBatch,
  schemaWidened,
  TextCache,
  types,
  type ReadOptions,
  type RecordReader,
  type Schema,
} from '@headrace/records';
import { scanXmlTable } from '@headrace/records/xml';
import type { Content } from '@headrace/sdk';
import { toRecord, toValue, type ConversionSettings } from './conversion.ts';
import { recordElements, type Element, type ElementSettings } from './elements.ts';
import { ElementInference } from './inference.ts';

export type XmlSettings = ElementSettings & ConversionSettings;

const inferredSchemas = new TextCache<Schema>();

/** Below this size, the short cut for tables takes longer to set up than it saves. */
const SMALLEST_TABLE = 16 * 1024;

/** Leaves out the first `skipped` records. */
function* converted(
  batches: Iterable<Element[]>,
  schema: Schema,
  settings: XmlSettings,
  skipped: number,
): Generator<RecordBatch, void> {
  let count = 0;
  for (const all of batches) {
    const elements = all.slice(Math.max(skipped - count, 0));
    count += all.length - elements.length;
    if (elements.length === 0) continue;
    const records = elements.map((element) => {
      try {
        count++;
        return toRecord(element, schema, settings);
      } catch (cause) {
        throw failedAt(`Record ${count}`, cause);
      }
    });
    const batch = RecordBatch.fromRecords(schema, records);
    const untyped = (column: Column): Column => column.map(types.any, (value) => value);
    yield settings.lenient
      ? new RecordBatch(schema, batch.columns.map(untyped), batch.length, batch.provenance)
      : batch;
  }
}

/** A record that has nothing but the text at this path. */
function holding(path: readonly string[], leaf: Element): Element {
  let element = leaf;
  for (let depth = path.length - 1; depth >= 0; depth--)
    element = { name: path[depth - 1] ?? '', text: '', children: [element], attribute: undefined };
  return element;
}

/** Returns whether it read all of the content. `inference` sees each value that might widen the schema. */
function* shortCut(
  content: Content,
  schema: Schema,
  settings: XmlSettings,
  transient: boolean,
  inference: ElementInference | undefined,
): Generator<RecordBatch, boolean> {
  if (!settings.isArray || settings.lenient || content.size < SMALLEST_TABLE) return false;
  const { formats, attributePrefix, contentField } = settings;
  return yield* scanXmlTable(content, {
    schema,
    formats,
    attributePrefix,
    contentField,
    watches: inference !== undefined,
    transient,
    decode(path, type, text, isAttribute) {
      const name = path.at(-1)!;
      const leaf: Element = { name, text, children: undefined, attribute: isAttribute ? name : undefined };
      inference?.add(holding(path, leaf));
      return toValue(leaf, type, settings);
    },
  });
}

/** Takes the short cut for as long as it can, and the rest from `elements`, which start at the first. */
function* records(
  content: Content,
  elements: Iterable<Element[]>,
  schema: Schema,
  settings: XmlSettings,
  options: ReadOptions | undefined,
  inference?: ElementInference,
): Generator<RecordBatch, void> {
  const table = shortCut(content, schema, settings, options?.transient === true, inference);
  let count = 0;
  let next = table.next();
  for (; !next.done; next = table.next()) {
    count += next.value.length;
    yield next.value;
  }
  if (!next.value) yield* converted(elements, schema, settings, count);
}

/** Whether the short cut shows that no record widens the schema so far. */
function isSettled(content: Content, settings: XmlSettings, inference: ElementInference): boolean {
  const schema = inference.schema();
  const table = shortCut(content, schema, settings, true, inference);
  for (;;) {
    const { done, value } = table.next();
    if (!inference.schema().equals(schema)) return false;
    if (done) return value;
  }
}

export function readXml(
  content: Content,
  schema: Schema | undefined,
  given: XmlSettings,
  options?: ReadOptions,
): RecordReader {
  if (schema) return readerOf(schema, records(content, recordElements(content, given), schema, given, options));
  const settings = { ...given, contentField: given.contentField ?? 'value' };
  const inference = new ElementInference(settings.contentField, settings.formats);
  const survey = (elements: Element[]): Element[] => {
    for (const element of elements) {
      if (!element.children)
        throw new MalformedRecordError(`<${element.name}> has no elements or attributes, so it is not a record.`);
      inference.add(element);
    }
    return elements;
  };
  const rest = recordElements(content, settings);
  const first = survey(rest.next().value ?? []);
  const second = survey(rest.next().value ?? []);
  const isProvisional = options?.provisional === true && second.length > 0;
  if (!isProvisional && !(second.length > 0 && isSettled(content, settings, inference)))
    for (const elements of rest) survey(elements);
  const found = inference.schema(first[0]?.name);
  const inferred = inferredSchemas.get(`${found.origin.name}${found.key}`, () => found);

  function* batches(): Generator<Element[], void> {
    if (second.length > 0 && !isProvisional) return yield* recordElements(content, settings);
    yield* [first, second].filter(({ length }) => length > 0);
    for (const elements of rest) yield survey(elements);
  }

  const watch = isProvisional ? inference : undefined;
  const reader = readerOf(inferred, records(content, batches(), inferred, settings, options, watch));
  return {
    schema: inferred,
    isProvisional,
    read() {
      const batch = reader.read();
      if (isProvisional && !inference.schema().equals(inferred)) throw schemaWidened();
      return batch;
    },
  };
}
