import type { ComponentDefinition, ComponentKind } from './define.ts';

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
