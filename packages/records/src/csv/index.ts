export * from './csv-properties.ts';
export * from './csv-reader.ts';
export * from './csv-writer.ts';
export * from './dialect.ts';
