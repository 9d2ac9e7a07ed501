export * from './codec.ts';
export * from './lines.ts';
export * from './string-limit.ts';
