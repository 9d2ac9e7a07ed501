export * from './bzip2-reader.ts';
export * from './bzip2-writer.ts';
