export * from './code.ts';
export * from './element-function.ts';
export * from './elements.ts';
export * from './format-element.ts';
