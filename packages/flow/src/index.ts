export * from './flow.ts';
export * from './groups.ts';
