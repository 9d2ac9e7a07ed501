export * from './listing-tracker.ts';
