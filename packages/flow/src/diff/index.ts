export type * from './change.ts';
export * from './diff-flows.ts';
export { SECRET_NAME } from './fields.ts';
export * from './format-diff.ts';
export type { Normalize } from './items.ts';
export * from './overlay.ts';
