export * from './credentials-file.ts';
export * from './secret-provider.ts';
