export * from './chain.ts';
export * from './run-chain.ts';
export * from './run-component.ts';
