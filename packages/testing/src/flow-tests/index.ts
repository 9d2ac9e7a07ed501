export { painter, printable } from '../sandbox/text.ts';
export * from './coverage.ts';
export { filesUnder } from './read-suite.ts';
export * from './reports.ts';
export * from './suites.ts';
