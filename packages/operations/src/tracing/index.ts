export * from './spans.ts';
