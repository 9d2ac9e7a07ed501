export * from './bundle-loader.ts';
export * from './coordinates.ts';
export * from './errors.ts';
export * from './manifest.ts';
export * from './store.ts';
export * from './versions.ts';
