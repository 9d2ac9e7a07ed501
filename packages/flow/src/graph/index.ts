export type { GraphOptions, Highlight, Mark } from './diagram.ts';
export { flowToDot } from './dot.ts';
export * from './mermaid.ts';
export * from './svg.ts';
export { elementId } from './text.ts';
