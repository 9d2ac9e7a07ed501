import { planFlow, type Catalog } from '@headrace/engine';
import { makeGroup, type Processor } from '@headrace/flow';
import type { ComponentLookup, Relationships } from '@headrace/pipeline';

/** Relationships can depend on properties and on a former type, so the engine reads the processor on its own. */
async function relationshipsOf(processor: Processor, catalog: Catalog): Promise<Relationships | undefined> {
  const root = makeGroup({ id: '', name: '', processors: [{ ...processor, disabled: false }] });
  const plan = await planFlow({ name: '', root, parameterContexts: [] }, { catalog });
  const { definition, settings, values } = plan.processors[0]!;
  if (!definition || !settings) return undefined;
  const { relationships } = definition;
  try {
    // A dynamic property that holds a parameter has no value yet, but its name still counts.
    const declared = Object.values(definition.properties).map(({ name }) => name);
    for (const [name, text] of settings.properties) {
      if (!declared.includes(name) && !values.dynamic.has(name)) values.dynamic.set(name, text);
    }
    const names = typeof relationships === 'function' ? relationships(values as never) : relationships;
    return { names, optional: settings.optionalRelationships, renamed: settings.renamedRelationships };
  } catch {
    return undefined; // A property is at fault, which the plan of the whole flow reports.
  }
}

export const lookupIn = (catalog: Catalog): ComponentLookup => ({
  definition: (kind, component) => catalog.load(kind, component).catch(() => undefined),
  relationships: (processor) => relationshipsOf(processor, catalog),
});
