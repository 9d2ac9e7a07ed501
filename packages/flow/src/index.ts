export * from './defaults.ts';
export * from './flow.ts';
export * from './groups.ts';
export * from './read/read-flow.ts';
