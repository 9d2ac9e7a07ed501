export * from './bin.ts';
export * from './bins.ts';
export * from './common-attributes.ts';
export * from './fragments.ts';
export * from './originals.ts';
export * from './fragment-bin.ts';
