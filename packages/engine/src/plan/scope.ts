import { compileTemplate, type Template } from '@headrace/expression';
import type { Group } from '@headrace/flow';
import { Secret } from '@headrace/sdk';
import type { PlanOptions } from '../options.ts';
import type { Parameters, ResolvedParameter } from './parameters.ts';

/** What the components of one group can refer to. */
export interface Scope {
  /** From the root down to the group itself. */
  readonly groups: readonly Group[];
  readonly parameters: ReadonlyMap<string, ResolvedParameter>;
  compile(text: string): Template;
}

export function scopeOf(groups: readonly Group[], all: Parameters, options: PlanOptions): Scope {
  const parameters = all.get(groups.at(-1)?.parameterContext ?? '') ?? new Map<string, ResolvedParameter>();
  let variables: Map<string, string | undefined> | undefined;
  const sources = [options.environment, options.systemProperties, ...groups.map((group) => group.variables)];
  const variable = (name: string): string | undefined =>
    (variables ??= new Map(sources.flatMap((source) => Object.entries(source ?? {})))).get(name);
  const parameter = (name: string): string | null | undefined => {
    const value = parameters.get(name)?.value;
    // As in NiFi, an expression cannot read a sensitive parameter.
    return value instanceof Secret ? null : value;
  };
  return { groups, parameters, compile: (text) => compileTemplate(text, { variable, parameter }) };
}
