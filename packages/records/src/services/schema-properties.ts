import { compileDatePattern, isBlank, type DatePattern } from '@headrace/java-compat';
import {
  property,
  UnsupportedError,
  type Content,
  type FlowFile,
  type Property,
  type Settings,
  type Values,
} from '@headrace/sdk';
import { SchemaNotFoundError } from '../errors.ts';
import { parseAvroSchema } from '../schema/from-avro.ts';
import { perSchema, type Schema } from '../schema/schema.ts';
import { avroSchemaText } from '../schema/to-avro.ts';
import { andThen, type Awaitable } from '../steps/awaitable.ts';
import type { TimeFormats } from '../values/moment.ts';
import type { RecordFormat, RecordSetWriterFactory } from './records.ts';
import { SchemaReferenceReader, SchemaReferenceWriter, SchemaRegistry } from './schemas.ts';

const STRATEGIES = {
  'schema-name': "Use 'Schema Name' Property",
  'schema-text-property': "Use 'Schema Text' Property",
  'schema-reference-reader': 'Schema Reference Reader',
} as const;

const byName = { schemaAccess: ['schema-name'] };

const schemaSources = {
  schemaRegistry: property.service('Schema Registry', SchemaRegistry, {
    description: 'Where schemas are looked up.',
    formerly: 'schema-registry',
    required: true,
    when: { schemaAccess: ['schema-name', 'schema-reference-reader'] },
  }),
  schemaName: property.text('Schema Name', {
    description: 'The name of the schema in the registry.',
    formerly: 'schema-name',
    default: '${schema.name}',
    expressions: 'flowfile',
    when: byName,
  }),
  schemaVersion: property.text('Schema Version', {
    description: 'The version of the schema. The latest, if unset.',
    formerly: 'schema-version',
    expressions: 'flowfile',
    when: byName,
  }),
  schemaBranch: property.text('Schema Branch', {
    description: 'The branch of the schema, in a registry that has branches.',
    formerly: 'schema-branch',
    expressions: 'flowfile',
    when: byName,
  }),
  schemaText: property.parsed('Schema Text', parseSchemaText, {
    description: 'An Avro schema.',
    formerly: 'schema-text',
    default: '${avro.schema}',
    expressions: 'flowfile',
    when: { schemaAccess: ['schema-text-property'] },
  }),
  schemaReferenceReader: property.service('Schema Reference Reader', SchemaReferenceReader, {
    description: 'Finds out from a FlowFile which schema of the registry it has.',
    formerly: 'schema-reference-reader',
    required: true,
    when: { schemaAccess: ['schema-reference-reader'] },
  }),
};

function parseSchemaText(text: string): Schema {
  if (isBlank(text))
    throw new SchemaNotFoundError('Schema Text is empty. Does the FlowFile have the attribute that it names?');
  return parseAvroSchema(text);
}

export type SchemaAccessProperties<Own extends string = string> = typeof schemaSources & {
  readonly schemaAccess: Property<Own | keyof typeof STRATEGIES>;
};

/**
 * Schema Access Strategy and the properties that it governs; spread them into a reader's. `own` adds the reader's own
 * strategies, as value and display name. Set `migrate: migrateSchemaProperties` too.
 */
export function schemaAccessProperties<const Own extends string>(
  own: Readonly<Record<Own, string>>,
  defaultStrategy: NoInfer<Own> | keyof typeof STRATEGIES,
): SchemaAccessProperties<Own> {
  const schemaAccess = property.oneOf<
    Own | keyof typeof STRATEGIES,
    { default: string; description: string; formerly: string }
  >(
    'Schema Access Strategy',
    { ...STRATEGIES, ...own },
    { description: 'Where the schema comes from.', formerly: 'schema-access-strategy', default: defaultStrategy },
  );
  return { schemaAccess, ...schemaSources };
}

export const INFER_SCHEMA = { 'infer-schema': 'Infer Schema' } as const;

export const schemaInferenceCache = property.tuning('Schema Inference Cache', {
  description: 'Schemas are inferred while reading, so no cache is needed.',
  formerly: 'schema-inference-cache',
});

export interface DeclaredSchema {
  /** Undefined under a strategy of the component's own. */
  readonly schema: Schema | undefined;
  /** The content after any schema reference. */
  readonly content: Content;
}

/** Follows the Schema Access Strategy for one FlowFile that is to be read. */
export function declaredSchema(values: Values<SchemaAccessProperties>, flowFile: FlowFile): Awaitable<DeclaredSchema> {
  const { content } = flowFile;
  if (values.schemaAccess !== 'schema-reference-reader') {
    return andThen(namedSchema(values, flowFile), (schema) => ({ schema, content }));
  }
  const { identifier, headerSize } = values.schemaReferenceReader!.read(flowFile);
  return andThen(values.schemaRegistry!.retrieve(identifier), (schema) => ({
    schema,
    content: content.slice(headerSize),
  }));
}

/** The schema that the properties give by text or by name; undefined under any other strategy. */
export function namedSchema(
  values: Values<SchemaAccessProperties>,
  flowFile?: FlowFile,
): Awaitable<Schema | undefined> {
  if (values.schemaAccess === 'schema-text-property') return values.schemaText(flowFile);
  if (values.schemaAccess !== 'schema-name') return undefined;
  const name = values.schemaName(flowFile);
  if (isBlank(name))
    throw new SchemaNotFoundError('Schema Name is empty. Does the FlowFile have the attribute that it names?');
  const version = values.schemaVersion?.(flowFile).trim() || undefined;
  if (version !== undefined && !/^\d+$/.test(version))
    throw new SchemaNotFoundError(`Schema Version "${version}" is not a number.`);
  const branch = values.schemaBranch?.(flowFile).trim() || undefined;
  return values.schemaRegistry!.retrieve({ name, branch, version: version === undefined ? version : Number(version) });
}

const WRITE_STRATEGIES = {
  'no-schema': 'Do Not Write Schema',
  'schema-name': "Set 'schema.name' Attribute",
  'full-schema-attribute': "Set 'avro.schema' Attribute",
  'schema-reference-writer': 'Schema Reference Writer',
} as const;

const schemaTargets = {
  schemaCache: property.tuning('Schema Cache', { description: 'Inference needs no cache.', formerly: 'schema-cache' }),
  schemaProtocolVersion: property.tuning('Schema Protocol Version', {
    description: 'It applied only to Hortonworks schema references.',
    formerly: 'schema-protocol-version',
  }),
  schemaReferenceWriter: property.service('Schema Reference Writer', SchemaReferenceWriter, {
    description: 'Marks the output with the identifier of its schema.',
    required: true,
    when: { schemaWrite: ['schema-reference-writer'] },
  }),
  ...schemaAccessProperties({ 'inherit-record-schema': 'Inherit Record Schema' }, 'inherit-record-schema'),
};

export type SchemaWriteProperties<Own extends string = string> = typeof schemaTargets & {
  readonly schemaWrite: Property<Own | keyof typeof WRITE_STRATEGIES>;
};

/** A writer's Schema Write Strategy, Schema Access Strategy and all that they govern. See `writerFactory`. */
export function schemaWriteProperties<const Own extends string = never>(
  own?: Readonly<Record<Own, string>>,
  defaultStrategy: NoInfer<Own> | keyof typeof WRITE_STRATEGIES = 'no-schema',
): SchemaWriteProperties<Own> {
  const schemaWrite = property.oneOf<Own | keyof typeof WRITE_STRATEGIES, { default: string; description: string }>(
    'Schema Write Strategy',
    { ...WRITE_STRATEGIES, ...own! },
    { description: 'How the output says which schema it has.', default: defaultStrategy },
  );
  return { schemaWrite, ...schemaTargets };
}

/** The part of a `RecordFormat` that a format has to supply. */
export type FormatEncoding = Pick<RecordFormat, 'mimeType' | 'notation' | 'writesRaw' | 'open'>;

/** A writer service's `create`: it adds the schema strategies to a format's own encoding. */
export function writerFactory(
  values: Values<SchemaWriteProperties>,
  encodingFor: (flowFile?: FlowFile) => FormatEncoding,
): RecordSetWriterFactory {
  const reference = values.schemaWrite === 'schema-reference-writer' ? values.schemaReferenceWriter : undefined;
  const attributes = perSchema(
    (schema) => reference?.attributes(schema) ?? schemaAttributes(values.schemaWrite, schema),
  );
  const referring = (encoding: FormatEncoding): FormatEncoding => ({
    mimeType: encoding.mimeType,
    open(schema, out, options) {
      out.writeBytes(reference!.header(schema));
      return encoding.open(schema, out, options);
    },
  });
  return {
    prepare: (flowFile) =>
      andThen(namedSchema(values, flowFile), (schema) => {
        const { mimeType, notation, writesRaw, open } = reference
          ? referring(encodingFor(flowFile))
          : encodingFor(flowFile);
        return { mimeType, notation, writesRaw, open, schema, attributes };
      }),
  };
}

function schemaAttributes(strategy: string, schema: Schema): Record<string, string> {
  if (strategy === 'full-schema-attribute') return { 'avro.schema': avroSchemaText(schema) };
  if (strategy !== 'schema-name') return {};
  const { name, version, branch } = schema.origin.identifier ?? {};
  if (name === undefined) {
    throw new SchemaNotFoundError(
      'The schema has no name for the attribute schema.name. Choose another Schema Write Strategy.',
    );
  }
  return {
    'schema.name': name,
    ...(version !== undefined && { 'schema.version': String(version) }),
    ...(branch !== undefined && { 'schema.branch': branch }),
  };
}

const CONFLUENT = 'org.apache.nifi.confluent.schemaregistry.ConfluentEncodedSchemaReference';

/** NiFi 1 had a strategy for each kind of schema reference, where NiFi 2 has a service. */
export function migrateSchemaProperties(settings: Settings): void {
  const { properties } = settings;
  for (const [name, role] of [
    ['Schema Access Strategy', 'Reader'],
    ['Schema Write Strategy', 'Writer'],
  ] as const) {
    const strategy = String(properties.get(name));
    if (strategy.startsWith('hwx-'))
      throw new UnsupportedError(`${name} "${strategy}" needs a Hortonworks schema registry.`);
    if (strategy !== 'confluent-encoded') continue;
    properties.set(name, `schema-reference-${role.toLowerCase()}`);
    properties.set(`Schema Reference ${role}`, settings.addService(CONFLUENT + role, {}));
  }
}

const timeFormat = (kind: string): Property<DatePattern | undefined> =>
  property.parsed(`${kind} Format`, (text) => (text === '' ? undefined : compileDatePattern(text)), {
    description: `The Java pattern of ${kind.toLowerCase()} fields. If unset, they are milliseconds since 1970.`,
  });

export const timeFormatProperties = {
  dateFormat: timeFormat('Date'),
  timeFormat: timeFormat('Time'),
  timestampFormat: timeFormat('Timestamp'),
};

export function timeFormats(values: Values<typeof timeFormatProperties>): TimeFormats {
  return { date: values.dateFormat, time: values.timeFormat, timestamp: values.timestampFormat };
}
