import type { ConfigNode, Configuration } from '@headrace/config/yaml';
import type { Secret } from '@headrace/sdk';
import { record, type Fields, type JsonSchema, type Values } from './fields/index.ts';
import type { Expression } from './literal.ts';

export type Role = 'source' | 'processor' | 'sink';

/** Text is taken literally. A `Part` is a controller service. */
export type PartValue = string | number | boolean | Secret | Expression | Part | undefined;

/** A component that an operator stands for. */
export interface Part {
  readonly type: string;
  readonly properties: Readonly<Record<string, PartValue>>;
  /** It runs the user's code, which may emit to named sinks. */
  readonly emits?: boolean;
}

export interface Operator<F extends Fields = Fields> {
  readonly role: Role;
  readonly name: string;
  readonly fields: F;
  readonly schema: JsonSchema;
  /** The processors that do its work, in a row. */
  expand(settings: ConfigNode, configuration: Configuration): Part[];
}

/** `expand` throws a plain error for settings that do not go together. */
export function defineOperator<const F extends Fields>(
  role: Role,
  name: string,
  fields: F,
  expand: (values: Values<F>) => Part | Part[],
): Operator<F> {
  const { read, schema } = record(fields);
  return { role, name, fields, schema, expand: (node, configuration) => [expand(read(node, configuration))].flat() };
}

/** A component of the pipeline bundle. */
export const ownPart = (name: string, properties: Part['properties'] = {}): Part => ({
  type: `headrace.pipeline.${name}`,
  properties,
});
