export * from './init.ts';
export * from './pack.ts';
export * from './publish.ts';
