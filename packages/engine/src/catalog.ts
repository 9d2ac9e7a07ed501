import type { Component } from '@headrace/flow';
import {
  didYouMean,
  HeadraceError,
  simpleName,
  type ComponentDefinition,
  type ComponentEntry,
  type ComponentKind,
} from '@headrace/sdk';

/** Where the engine gets components. It knows none by name. */
export interface Catalog {
  /** Throws an error with the code `unknown-type` or `missing-dependency` if it cannot be had. */
  load(kind: ComponentKind, component: Pick<Component, 'type' | 'bundle'>): Promise<ComponentDefinition>;
}

export const namesOf = (entry: ComponentEntry): string[] => [entry.type, ...(entry.formerly ?? [])];

/** The entries that answer to a class name, or else to a simple name. */
export function entriesNamed(entries: readonly ComponentEntry[], kind: ComponentKind, type: string): ComponentEntry[] {
  const ofKind = entries.filter((entry) => entry.kind === kind);
  const exact = ofKind.filter((entry) => entry.type === type || entry.formerly?.includes(type));
  if (exact.length > 0 || type.includes('.')) return exact.slice(0, 1);
  const current = ofKind.filter((entry) => simpleName(entry.type) === type);
  return current.length > 0 ? current : ofKind.filter((entry) => entry.formerly?.map(simpleName).includes(type));
}

/** Of two entries with the same class name, the earlier wins. */
export function catalogOf(entries: readonly ComponentEntry[]): Catalog {
  return {
    async load(kind, { type }) {
      const found = entriesNamed(entries, kind, type);
      const types = [...new Set(found.map((entry) => entry.type))];
      if (types.length === 1) return found[0]!.load();
      if (types.length > 1) {
        throw new HeadraceError('unknown-type', `"${type}" could be ${types.join(' or ')}. Give the full name.`);
      }
      const known = entries.filter((entry) => entry.kind === kind).flatMap(namesOf);
      const hint = didYouMean(simpleName(type), known.map(simpleName)) || ' `headrace components` lists the types.';
      throw new HeadraceError('unknown-type', `There is no ${kind.replace('-', ' ')} of type ${type}.${hint}`);
    },
  };
}
