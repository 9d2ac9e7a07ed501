export * from './connection-pool.ts';
export * from './jdbc-types.ts';
