export { pkcs12Derive } from './pkcs12-keys.ts';
export * from './read-stores.ts';
