export { ambient } from './ambient.ts';
export { escapeCsv, unescapeCsv } from './functions/escapes.ts';
export { didYouMean } from './did-you-mean.ts';
export { ExpressionError } from './errors.ts';
export { parseJsonContainer } from './functions/json.ts';
export { inHashOrder } from './hash-order.ts';
export { parameterReferences, substituteParameters } from './parameters.ts';
export { compileTemplate } from './template.ts';
export type { Evaluation, ResultType, Scope, Subject, Template } from './types.ts';
