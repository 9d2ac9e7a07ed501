export * from './json-reader.ts';
export * from './json-relay.ts';
export type { JsonReaderSettings } from './json-scanner.ts';
export type { JsonStyle } from './json-style.ts';
export { fieldFromJson, fromJson, JsonInference, recordFromJson, untyped } from './json-values.ts';
export * from './json-writer.ts';
export { allowsComments, jsonParsingProperties, LENIENT_DIFFERENCE } from './parsing-properties.ts';
export { jsonText } from './value-writer.ts';
