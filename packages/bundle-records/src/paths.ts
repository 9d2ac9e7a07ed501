import { compileRecordPath, type RecordPath } from '@headrace/records/path';
import {
  describeError,
  property,
  type FlowFile,
  type PerFlowFile,
  type Property,
  type Validation,
} from '@headrace/sdk';

type PathProperty = PerFlowFile<RecordPath>;

/** For `dynamic`: the user names the property, and its value is a RecordPath. */
export const pathProperties = (name: string, description: string): Property<PathProperty | undefined> =>
  property.parsed(name, compileRecordPath, { description, expressions: 'flowfile' });

export const pathsFor = (dynamic: ReadonlyMap<string, PathProperty>, flowFile: FlowFile): RecordPath[] =>
  Array.from(dynamic.values(), (path) => path(flowFile));

export function requirePaths({ dynamic }: { dynamic: ReadonlyMap<string, unknown> }, validation: Validation): void {
  if (dynamic.size === 0) validation.error('Add at least one property with a RecordPath.');
}

/** For processors whose properties are named by RecordPaths. */
export function requirePathNames(values: { dynamic: ReadonlyMap<string, unknown> }, validation: Validation): void {
  requirePaths(values, validation);
  for (const name of values.dynamic.keys()) {
    try {
      compileRecordPath(name);
    } catch (error) {
      validation.error(`The name of the property "${name}" must be a RecordPath. ${describeError(error)}`);
    }
  }
}
