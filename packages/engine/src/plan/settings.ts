import type { Component } from '@headrace/flow';
import { Secret, type ComponentDefinition, type Property, type Settings } from '@headrace/sdk';
import type { PropertyOverride } from '../options.ts';

/** A component's settings under today's names. */
export interface CurrentSettings {
  readonly properties: Map<string, string | Secret>;
  readonly renamedRelationships: Map<string, string>;
  readonly optionalRelationships: Set<string>;
}

export const formerNames = (property: Property): readonly string[] => [property.formerly ?? []].flat();

export const appliesTo = (override: PropertyOverride, { id, name }: Component): boolean =>
  override.component === id || override.component === name;

/** Applies overrides, former property names and the definition's own migration. */
export function currentSettings(
  component: Component,
  definition: ComponentDefinition,
  overrides: readonly PropertyOverride[] = [],
  addService: Settings['addService'],
): CurrentSettings {
  const declared = Object.values(definition.properties);
  const currentNames = new Map([
    ...declared.flatMap((property) => formerNames(property).map((former) => [former, property.name] as const)),
    ...declared.map(({ name }) => [name, name] as const),
  ]);
  const properties = new Map<string, string | Secret>();
  for (const [name, value] of Object.entries(component.properties)) {
    const current = currentNames.get(name) ?? name;
    if (value === null || (current !== name && component.properties[current] != null)) continue;
    properties.set(current, value);
  }
  for (const { property, value } of overrides.filter((override) => appliesTo(override, component))) {
    properties.set(currentNames.get(property) ?? property, value);
  }
  for (const name of component.sensitive ?? []) {
    const value = properties.get(currentNames.get(name) ?? name);
    // Known from now on, so that it is masked wherever it turns up.
    if (typeof value === 'string' && !value.includes('#{')) void new Secret(value);
  }

  const renamedRelationships = new Map<string, string>();
  const optionalRelationships = new Set(definition.kind === 'processor' ? definition.optionalRelationships : []);
  definition.migrate?.({
    type:
      [definition.type, ...(definition.formerly ?? [])].find((type) => `.${type}`.endsWith(`.${component.type}`)) ??
      component.type,
    version: component.bundle?.version,
    properties,
    addService,
    renameRelationship: (former, current) => void renamedRelationships.set(former, current),
    terminateRelationship: (name) => void optionalRelationships.add(name),
  });
  return { properties, renamedRelationships, optionalRelationships };
}
