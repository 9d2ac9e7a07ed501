import {
  type Column,
  failedAt,
  MalformedRecordError,
  readerOf,
  RecordBatch,
  TextCache,
  types,
  type ReadOptions,
  type RecordReader,
  type Schema,
} from '@headrace/records';
import type { Content } from '@headrace/sdk';
import { toRecord, type ConversionSettings } from './conversion.ts';
import { recordElements, type Element, type ElementSettings } from './elements.ts';
import { ElementInference } from './inference.ts';

export type XmlSettings = ElementSettings & ConversionSettings;

const inferredSchemas = new TextCache<Schema>();

function* converted(batches: Iterable<Element[]>, schema: Schema, settings: XmlSettings): Generator<RecordBatch, void> {
  let count = 0;
  for (const elements of batches) {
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

export function readXml(
  content: Content,
  schema: Schema | undefined,
  given: XmlSettings,
  options?: ReadOptions,
): RecordReader {
  if (schema) return readerOf(schema, converted(recordElements(content, given), schema, given));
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
  if (!isProvisional) for (const elements of rest) survey(elements);
  const found = inference.schema(first[0]?.name);
  const inferred = inferredSchemas.get(`${found.origin.name}${found.key}`, () => found);

  function* batches(): Generator<Element[], void> {
    if (second.length > 0 && !isProvisional) return yield* recordElements(content, settings);
    yield* [first, second].filter(({ length }) => length > 0);
    for (const elements of rest) {
      survey(elements);
      if (!inference.schema().equals(inferred)) throw new MalformedRecordError('A later record widens the schema.');
      yield elements;
    }
  }

  return { ...readerOf(inferred, converted(batches(), inferred, settings)), isProvisional };
}
