export * from './config-node.ts';
export * from './configuration.ts';
export * from './interpolator.ts';
export * from './parse-yaml.ts';
export * from './placeholders.ts';
