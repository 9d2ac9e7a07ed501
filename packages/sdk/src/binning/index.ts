export * from './bin.ts';
export * from './bins.ts';
export * from './common-attributes.ts';
export * from './fragments.ts';
