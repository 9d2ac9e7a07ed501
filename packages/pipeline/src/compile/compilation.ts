import type { Configuration } from '@headrace/config/yaml';
import type { Component, Processor } from '@headrace/flow';
import { ConfigurationError, type ComponentDefinition, type ComponentKind, type Problem } from '@headrace/sdk';

export interface Relationships {
  readonly names: readonly string[];
  /** Those that may stay unconnected. */
  readonly optional: ReadonlySet<string>;
  /** Today's name for each former one. */
  readonly renamed: ReadonlyMap<string, string>;
}

/** What the host knows of components. Both give undefined for an unknown type, which the engine reports later. */
export interface ComponentLookup {
  definition(
    kind: ComponentKind,
    component: Pick<Component, 'type' | 'bundle'>,
  ): Promise<ComponentDefinition | undefined>;
  relationships(processor: Processor): Promise<Relationships | undefined>;
}

/** What all parts of one definition are compiled with. */
export interface Compilation {
  readonly configuration: Configuration;
  readonly lookup: ComponentLookup;
  readonly nifiVersion: string | undefined;
  readonly problems: Problem[];
}

/** Keeps the problems of `work`, so that one run reports them all. */
export async function attempt<T>({ problems }: Compilation, work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof ConfigurationError)) throw error;
    problems.push(...error.problems);
    return undefined;
  }
}
