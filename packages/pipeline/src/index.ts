export type { ComponentLookup, Relationships } from './compile/compilation.ts';
export * from './compile/compile.ts';
export { propertyNamed } from './compile/components.ts';
export { definitionOf, placeOfError, type Pipeline } from './builder/stream-builder.ts';
