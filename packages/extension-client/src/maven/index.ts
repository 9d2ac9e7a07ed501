export * from './metadata.ts';
export * from './repository.ts';
export type { RepositorySettings } from './transport.ts';
