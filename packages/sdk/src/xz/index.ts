export * from './xz.ts';
