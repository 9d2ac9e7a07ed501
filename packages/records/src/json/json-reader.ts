import type { JsonObject } from '@headrace/expression/json';
import { utf8 } from '@headrace/java-compat';
import { actualCharset, type Content } from '@headrace/sdk';
import { RecordBatch } from '../batch/record-batch.ts';
import { asUtf8 } from '../scanning/input-window.ts';
import { countRows, inferringReader, schemaWidened } from '../scanning/survey.ts';
import type { Schema } from '../schema/schema.ts';
import { TextCache } from '../schema/text-cache.ts';
import { sameType, types } from '../schema/types.ts';
import type { ReadOptions, RecordReader } from '../services/records.ts';
import { hasFormats } from '../values/moment.ts';
import type { Extras } from '../values/value.ts';
import { JsonScanner, type JsonReaderSettings, type JsonRecords } from './json-scanner.ts';
import { fieldFromJson, JsonInference, recordFromJson } from './json-values.ts';
import { LARGEST_OUTLINED, outlineOf } from './outline.ts';
import { membersOf, type Members } from './shape.ts';
import * as Trait from './trait.ts';

/** No value fits it, so the first that a field gets is looked at. */
const NOTHING_YET = types.enum([]);

const inferredSchemas = new TextCache<Schema>();
const outlinedSchemas = new TextCache<{ schema: Schema; hasDecimals: boolean }>();
const interned = (schema: Schema): Schema => inferredSchemas.get(schema.key, () => schema);

/** Reads JSON objects, in sequence or in arrays. Without a schema it infers one. */
export function readJson(
  content: Content,
  schema: Schema | undefined,
  settings: JsonReaderSettings,
  options?: ReadOptions,
): RecordReader {
  // A mark of UTF-16 is not UTF-8, so opening fails at once. Looking for it only then costs other content nothing.
  try {
    return readUtf8(content, schema, settings, options);
  } catch (error) {
    const charset = actualCharset(content);
    if (charset === utf8) throw error;
    return readUtf8(asUtf8(content, charset, options?.newContent), schema, settings, options);
  }
}

function readUtf8(
  content: Content,
  schema: Schema | undefined,
  settings: JsonReaderSettings,
  options?: ReadOptions,
): RecordReader {
  if (schema === undefined) {
    const outlined = outlinedSchema(content, settings);
    if (options?.lenient)
      return readUtf8(content, outlined ?? inferring(content, settings, undefined).schema, settings, options);
    return outlined
      ? readUtf8(content, outlined, settings, { transient: options?.transient })
      : inferring(content, settings, options);
  }
  const { formats } = settings;
  const lenient = options?.lenient === true;
  const records: JsonRecords = {
    keepsCells: true,
    members: membersOf.declared(schema),
    asWritten: lenient,
    field: (index, json) =>
      fieldFromJson(json, schema.fields[index]!.name, schema.fields[index]!.type, formats, lenient),
    record: (json) => recordFromJson(json, schema, formats, lenient),
  };
  return { schema, read: batches(content, schema, settings, records, options) };
}

/** The same objects, parsed but not converted, in batches. */
export function* jsonObjects(content: Content, settings: JsonReaderSettings): Generator<JsonObject[], void> {
  const objects: JsonObject[] = [];
  const records: JsonRecords = {
    keepsCells: false,
    members: undefined,
    field: () => null,
    record: (json) => void objects.push(json),
  };
  const scanner = new JsonScanner(asUtf8(content, actualCharset(content)), settings, records, 0, true);
  while (scanner.next(2)) yield objects.splice(0);
}

function outlinedSchema(content: Content, settings: JsonReaderSettings): Schema | undefined {
  if (
    content.size > LARGEST_OUTLINED ||
    hasFormats(settings.formats) ||
    settings.comments ||
    settings.startingField !== undefined
  )
    return undefined;
  const { schema, hasDecimals } = outlinedSchemas.get(outlineOf(content), () => {
    const inferred = inferring(content, settings, undefined);
    // The precision of a decimal depends on all the numbers beside it.
    return { schema: inferred.schema, hasDecimals: inferred.schema.key.includes('decimal(') };
  });
  return hasDecimals ? undefined : schema;
}

function inferring(content: Content, settings: JsonReaderSettings, options: ReadOptions | undefined): RecordReader {
  const { formats } = settings;
  const compile = hasFormats(formats) ? membersOf.dated : membersOf.inferred;
  const inference = new JsonInference();
  let current: Schema | undefined;
  const schemaSoFar = (): Schema => (current ??= interned(inference.schema()));

  // Compiling after every new field would be quadratic, so it waits until as many records were decoded as it has fields.
  let members: Members | undefined;
  let compiled: Schema | undefined;
  let decoded = 0;
  const surveyed: JsonRecords = {
    keepsCells: false,
    get members() {
      if (decoded > (compiled?.fields.length ?? 1)) {
        members = compile((compiled = interned(inference.schema(NOTHING_YET))));
        decoded = 0;
      }
      return members;
    },
    field(index, json) {
      inference.member(compiled!.fields[index]!.name).add(json, formats);
      current = undefined;
      decoded += 1 / 16;
      return null;
    },
    record(json) {
      inference.add(json, formats);
      current = undefined;
      decoded++;
      return undefined;
    },
  };

  return inferringReader(content, options, {
    schema: schemaSoFar,
    survey(all) {
      [members, compiled] = [undefined, undefined];
      return countRows(new JsonScanner(content, settings, surveyed, 0, true), 2, all);
    },
    reader(schema, watch) {
      const records: JsonRecords = {
        keepsCells: true,
        members: watch ? compile(schema) : membersOf.declared(schema),
        field(index, json) {
          const { name, type } = schema.fields[index]!;
          const member = watch ? inference.member(name) : undefined;
          if (member?.add(json, formats) && !sameType(member.type(), type)) throw schemaWidened();
          return fieldFromJson(json, name, type, formats);
        },
        record(json) {
          if (watch && inference.add(json, formats) && !inference.schema().equals(schema)) throw schemaWidened();
          return recordFromJson(json, schema, formats);
        },
      };
      return batches(content, schema, settings, records, { transient: options?.transient });
    },
  });
}

function batches(
  content: Content,
  schema: Schema,
  settings: JsonReaderSettings,
  records: JsonRecords,
  options?: ReadOptions,
): RecordReader['read'] {
  const width = schema.fields.length;
  const scanner = new JsonScanner(content, settings, records, width, options?.transient === true);
  return () => {
    const rows = scanner.next(width + 2);
    if (rows === undefined) return undefined;
    const isUntyped = options?.lenient === true && (scanner.traits & Trait.irregular) !== 0;
    const columns = schema.fields.map(({ type }, index) => rows.column(index, isUntyped ? types.any : type));
    const extras = isUntyped ? rows.column(width + 1, types.any) : undefined;
    return new RecordBatch(schema, columns, rows.length, {
      originals: scanner.traits & Trait.irregular ? () => rows.column(width, types.string) : undefined,
      extras: extras && ((row) => extras.find(row) as Extras | undefined),
    }).withDefaults();
  };
}
