export * from './names.ts';
export * from './scanner.ts';
export * from './table-scanner.ts';
export * from './text.ts';
