import type { ComponentDefinition, ComponentKind } from './define.ts';
import { serviceType } from './services/service-type.ts';

/** Enough to find a component without importing it. */
export interface ComponentEntry {
  readonly kind: ComponentKind;
  readonly type: string;
  readonly formerly?: readonly string[];
  load(): Promise<ComponentDefinition>;
}

/** A component that is already imported, as an entry. */
export function entryFor(definition: ComponentDefinition): ComponentEntry {
  const { kind, type, formerly } = definition;
  return { kind, type, formerly, load: () => Promise.resolve(definition) };
}

/** `GetFile` for `org.apache.nifi.processors.standard.GetFile`. */
export const simpleName = (type: string): string => type.slice(type.lastIndexOf('.') + 1);

/** A facility: where the host keeps extensions, and the way to its Maven repositories. */
export interface Extensions {
  /** Absolute paths, in the order of search. Some may not exist, and some may be read-only. */
  readonly directories: readonly string[];
  /**
   * The path of the jar `group:artifact:version`, without its dependencies. It is taken from the directories, or else
   * downloaded, checked and kept there. Rejects with the code `missing-dependency`.
   */
  fetchJar(coordinates: string): Promise<string>;
}

export const Extensions = serviceType<Extensions>('Extensions');

/**
 * Finds types that are known only at load, such as scripts in the extension directories. A stock bundle exports one by
 * default from `./finder`, and gives the `group:artifact` that it answers for as `headrace.finds` in its package.json.
 * It is imported only for a flow that names that bundle, or a type that no stock bundle has.
 */
export type ComponentFinder = (extensions: Extensions) => Promise<readonly ComponentEntry[]>;
