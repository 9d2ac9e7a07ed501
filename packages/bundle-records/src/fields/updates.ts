import { RecordValue, types, type BatchMapper, type RecordBatch } from '@headrace/records';
import {
  BatchEditor,
  batchOfRecords,
  recordFrom,
  routeTo,
  RowRoot,
  withVector,
  type RecordPath,
  type Selected,
} from '@headrace/records/path';
import type { FlowFile, PerFlowFile } from '@headrace/sdk';
import { FieldVariables } from './field-variables.ts';

export type Update = (...args: Parameters<BatchMapper>) => RecordBatch;

export interface Target {
  readonly path: RecordPath;
  /** As in NiFi, a wildcard does not see the fields that other properties add. */
  readonly passesOver: readonly (string | undefined)[];
}

const columnName = ({ path: { fieldNames } }: Target): string | undefined =>
  fieldNames?.length === 1 ? fieldNames[0] : undefined;

function editEach(
  batch: RecordBatch,
  { path, passesOver }: Target,
  replacement: (place: Selected, row: number) => Pick<Selected, 'value' | 'type'>,
): RecordBatch {
  const editor = new BatchEditor(batch);
  for (let row = 0; row < batch.length; row++) {
    for (const place of path.selectIn(batch, row)) {
      if (passesOver.length > 0 && passesOver.includes(routeTo(place)[0]?.name)) continue;
      const { value, type } = replacement(place, row);
      editor.set(row, place, value, type);
    }
  }
  return editor.finish();
}

export function literalUpdate(target: Target, literal: PerFlowFile<string>, flowFile: FlowFile): Update {
  const variables = new FieldVariables();
  const name = columnName(target);
  const constant = literal.isConstant ? literal() : undefined;
  return (batch, offset) => {
    if (name === undefined) {
      return editEach(batch, target, (place, row) => ({
        value: constant ?? literal(flowFile, variables.of(place.name, place.value, place.type, offset + row)),
        type: types.string,
      }));
    }
    const field = target.path.vector(batch)!;
    const at = (row: number): string =>
      constant ?? literal(flowFile, variables.of(name, field.at(row)!, field.type, offset + row));
    return withVector(batch, name, { type: types.string, at });
  };
}

function asRecord(found: readonly Selected[]): RecordValue {
  const record = recordFrom(found.map((each) => [each.name, each]));
  if (record.values.length === found.length) return record;
  throw new Error('The replacement selects several values of one field. Use arrayOf() or join() to keep them all.');
}

export function pathUpdate(target: Target, source: RecordPath): Update {
  if (target.path.fieldNames?.length === 0) return (batch) => replaceRecords(batch, source);
  const name = columnName(target);
  return (batch) => {
    const vector = target.path.fieldNames && source.vector(batch, target.path.fieldNames);
    if (vector && name !== undefined) return withVector(batch, name, vector);
    return editEach(batch, target, (place, row) => {
      const found = source.selectIn(batch, row, place);
      if (found.length < 2) return found[0] ?? { value: null, type: types.any };
      const record = asRecord(found);
      return { value: record, type: types.record(record.schema) };
    });
  };
}

function replaceRecords(batch: RecordBatch, source: RecordPath): RecordBatch {
  return batchOfRecords(
    Array.from({ length: batch.length }, (_, row) => {
      const found = source.selectIn(batch, row);
      if (found.length === 0) return new RowRoot(batch, row).value;
      const { value } = found[0]!;
      return found.length === 1 && value instanceof RecordValue ? value : asRecord(found);
    }),
  );
}
