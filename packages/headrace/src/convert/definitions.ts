import { currentSettings, type Catalog } from '@headrace/engine';
import { allGroups, type Component, type Flow } from '@headrace/flow';
import { propertyNamed } from '@headrace/pipeline';
import { reveal, simpleName, type ComponentDefinition, type ComponentKind } from '@headrace/sdk';

/** The definitions of the components of some flows, and what follows from them. */
export class Definitions {
  private readonly byType = new Map<string, ComponentDefinition>();

  static async of(flows: readonly Flow[], catalog: Catalog): Promise<Definitions> {
    const definitions = new Definitions();
    const add = async (kind: ComponentKind, { type, bundle }: Component): Promise<void> => {
      for (const name of new Set([type, simpleName(type)])) {
        if (definitions.byType.has(name)) continue;
        const found = await catalog
          .load(kind, { type: name, bundle: name === type ? bundle : undefined })
          .catch(() => undefined);
        if (found) definitions.byType.set(name, found);
      }
    };
    for (const { root, reportingTasks = [] } of flows) {
      for (const { processors, services } of allGroups(root)) {
        for (const processor of processors) await add('processor', processor);
        for (const service of services) await add('service', service);
      }
      for (const task of reportingTasks) await add('reporting-task', task);
    }
    return definitions;
  }

  get(type: string): ComponentDefinition | undefined {
    return this.byType.get(type);
  }

  /** The class name that a type stands for, which may be a former one. */
  className(type: string): string {
    const { type: current = type, formerly = [] } = this.get(type) ?? {};
    return [current, ...formerly].find((name) => `.${name}`.endsWith(`.${type}`)) ?? type;
  }

  /** Without the properties that change nothing, and with the simple name of its type where that is enough. */
  shorten(component: Component): Component {
    const definition = this.get(component.type);
    if (!definition) return component;
    const simple = simpleName(component.type);
    const type = this.className(simple) === component.type && /[A-Z]/.test(simple) ? simple : component.type;
    const effect = effectOf(component, definition);
    let { properties } = component;
    for (const [name, value] of Object.entries(component.properties)) {
      if (value === null || value !== propertyNamed(definition, name)?.default) continue;
      // A migration may tell a default that is set from one that is not.
      const without = { ...properties, [name]: null };
      if (effect !== undefined && effectOf({ ...component, properties: without }, definition) === effect)
        properties = without;
    }
    return { ...component, type, properties };
  }
}

/** Equal for settings that come to the same after migration. Undefined if they cannot be migrated. */
function effectOf(component: Component, definition: ComponentDefinition): string | undefined {
  const services: unknown[] = [];
  try {
    const settings = currentSettings(component, definition, [], (...service) => String(services.push(service)));
    const differing = [...settings.properties].filter(
      ([name, value]) =>
        reveal(value) !== Object.values(definition.properties).find((each) => each.name === name)?.default,
    );
    return JSON.stringify([
      differing.map(String).sort(),
      services,
      [...settings.renamedRelationships],
      [...settings.optionalRelationships],
    ]);
  } catch {
    return undefined;
  }
}
