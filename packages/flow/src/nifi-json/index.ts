export { isWithheld, type Describe, type ExportOptions, type TypeDescription } from './component.ts';
export * from './flow-to-json.ts';
