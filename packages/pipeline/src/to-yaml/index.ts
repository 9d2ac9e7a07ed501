export * from './flow-to-yaml.ts';
