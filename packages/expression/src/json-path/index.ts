export * from './json-path-error.ts';
export * from './json-path.ts';
