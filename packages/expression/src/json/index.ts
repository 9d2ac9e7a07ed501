export * from './json-number.ts';
export * from './json-syntax-error.ts';
export * from './parse.ts';
export * from './stringify.ts';
export * from './value.ts';
