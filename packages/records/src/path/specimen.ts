import { RecordBatch } from '../batch/record-batch.ts';
import { perSchema, type Schema } from '../schema/schema.ts';
import { isContainerType, type DataType } from '../schema/types.ts';
import { RecordValue, type Value } from '../values/value.ts';
import type { PathStep, Syntax } from './syntax.ts';

/** Undefined where only the data can tell which fields there are. */
function specimenValue(type: DataType, within: readonly Schema[]): Value | undefined {
  if (type.kind === 'map' || type.kind === 'any') return undefined;
  if (type.kind === 'choice') return type.options.some(isContainerType) ? undefined : '';
  if (type.kind === 'array') {
    const element = specimenValue(type.element, within);
    return element === undefined ? undefined : [element];
  }
  if (type.kind !== 'record') return '';
  if (within.includes(type.schema)) return undefined;
  const values = type.schema.fields.map((each) => specimenValue(each.type, [...within, type.schema]));
  return values.includes(undefined) ? undefined : new RecordValue(type.schema, values);
}

/** One record with a placeholder in every field. A path that reads no values finds in it all that it ever could. */
export const specimenOf = perSchema((schema): RecordBatch | null => {
  const record = specimenValue({ kind: 'record', schema }, []);
  return record instanceof RecordValue ? RecordBatch.fromRecords(schema, [record]) : null;
});

const stepReadsValues = (step: PathStep): boolean =>
  step.kind === 'predicate' ? testReadsValues(step.test) : step.kind === 'indexes' || step.kind === 'keys';

function testReadsValues(syntax: Syntax): boolean {
  if (syntax.kind === 'comparison') return testReadsValues(syntax.left) || testReadsValues(syntax.right);
  if (syntax.kind !== 'call') return syntax.kind === 'path';
  return syntax.args.some(syntax.name === 'fieldName' ? readsValues : testReadsValues);
}

/** False for a path that picks fields by their names alone. */
export const readsValues = (syntax: Syntax): boolean => syntax.kind !== 'path' || syntax.steps.some(stepReadsValues);
