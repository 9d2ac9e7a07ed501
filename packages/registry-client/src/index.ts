export * from './copy-registry.ts';
export * from './entities.ts';
export * from './fetch-flow.ts';
export { type ConnectionOptions, RegistryError } from './http.ts';
export { RegistryClient } from './registry-client.ts';
