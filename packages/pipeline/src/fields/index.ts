export * from './field.ts';
export * from './scalars.ts';
