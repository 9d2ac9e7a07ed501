export type { Describe, TypeDescription } from './component.ts';
export * from './flow-to-json.ts';
