import { serviceType, type FlowFile } from '@headrace/sdk';
import type { Schema, SchemaIdentifier } from '../schema/schema.ts';
import type { Awaitable } from '../steps/awaitable.ts';

export interface SchemaRegistry {
  /** The same object each time, and no promise once it is known. Throws a `SchemaNotFoundError`. */
  retrieve(identifier: SchemaIdentifier): Awaitable<Schema>;
}

export interface SchemaReferenceReader {
  /** Finds which schema a FlowFile says it has, and how many bytes at the start of its content say so. */
  read(flowFile: FlowFile): { readonly identifier: SchemaIdentifier; readonly headerSize: number };
}

/** Both methods throw a `SchemaNotFoundError` if the schema's identifier lacks what they need. */
export interface SchemaReferenceWriter {
  /** The bytes that go before the records. */
  header(schema: Schema): Uint8Array;
  attributes(schema: Schema): Readonly<Record<string, string>>;
}

const PACKAGE = 'org.apache.nifi.schemaregistry.services';

export const SchemaRegistry = serviceType<SchemaRegistry>(`${PACKAGE}.SchemaRegistry`);
export const SchemaReferenceReader = serviceType<SchemaReferenceReader>(`${PACKAGE}.SchemaReferenceReader`);
export const SchemaReferenceWriter = serviceType<SchemaReferenceWriter>(`${PACKAGE}.SchemaReferenceWriter`);
