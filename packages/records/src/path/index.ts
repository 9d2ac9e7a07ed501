export { batchOfRecords, withColumn, withVector } from './columns.ts';
export { BatchEditor } from './editor.ts';
export { pathText, type Vector } from './expression.ts';
export { mergedType } from './fitting.ts';
export { recordFrom } from './functions/structures.ts';
export { compileRecordPath, RecordPath } from './record-path.ts';
export { removeFields, renameFields } from './reshape.ts';
export { childOf, routeTo, RowRoot, type Selected } from './selected.ts';
export { elementsOf } from './steps.ts';
