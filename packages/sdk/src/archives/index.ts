export * from './checksums.ts';
export * from './codec.ts';
export * from './content-reader.ts';
export * from './deflate.ts';
export * from './flow-file-stream.ts';
export * from './zip-directory.ts';
export * as zip from './zip-format.ts';
export * from './zip-writer.ts';
