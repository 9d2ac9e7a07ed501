export * from './lock.ts';
export * from './process-mark.ts';
