export type * from './change.ts';
export * from './diff-flows.ts';
export * from './format-diff.ts';
export type { Normalize } from './items.ts';
export * from './overlay.ts';
