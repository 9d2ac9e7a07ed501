export { painter } from '../sandbox/text.ts';
export * from './html.ts';
export * from './terminal.ts';
export * from './tracer.ts';
