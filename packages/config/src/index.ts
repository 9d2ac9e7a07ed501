export type { Environment } from './dataflow-entries.ts';
export * from './dataflow-properties.ts';
export * from './engine-properties.ts';
export * from './java-properties.ts';
export * from './parameter-override.ts';
export { readText } from './read-text.ts';
export { parseBoolean } from './settings.ts';
