export { readAliases } from './aliases/alias-file.ts';
export type { Alias } from './aliases/aliases.ts';
export * from './properties-file.ts';
export * from './server.ts';
export * from './settings.ts';
