export { pathText, type Vector } from './expression.ts';
export { compileRecordPath, RecordPath } from './record-path.ts';
export type { Selected } from './selected.ts';
