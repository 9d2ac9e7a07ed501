export { sharedModules } from '../shared-modules.generated.ts';
export { credentialsFrom } from './clients.ts';
export * from './install.ts';
