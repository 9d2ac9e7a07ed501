import { resolve } from 'node:path';
import { UsageError } from '@headrace/engine';
import { allGroups, type Component, type Flow, type Group } from '@headrace/flow';
import * as sdk from '@headrace/sdk';
import * as library from 'headrace';
import type { FlowTest } from './spec.ts';

/** Reads and plans a test's flow. No store is asked for a secret or a parameter. */
export async function prepareTest(test: FlowTest): Promise<library.PreparedFlow> {
  const {
    flow,
    config,
    failurePorts,
    services,
    systemProperties,
    extensionDirectories,
    parameters,
    environment = {},
  } = test;
  const settings = Object.entries(test.set ?? {}).flatMap(([component, properties]) =>
    Object.entries(properties).map(([property, value]) => ({ component, property, value })),
  );
  return library.prepareFlow(flow, {
    config,
    failurePorts,
    services,
    systemProperties,
    extensionDirectories,
    parameters,
    environment,
    overrides: [...settings, ...(test.overrides ?? [])],
    components: typeof test.components === 'string' ? await importComponents(test.components) : test.components,
    withoutSecrets: true,
    rewrite: (read) => withReplacements(read, test.replace ?? {}),
  });
}

async function importComponents(file: string): Promise<sdk.ComponentDefinition[]> {
  const { createJiti } = await import('jiti');
  // As for a pipeline in code: the module gets the Headrace that is running, and leaves no cache.
  const virtualModules = { headrace: library, '@headrace/sdk': sdk };
  const jiti = createJiti(resolve(file), { virtualModules, fsCache: false, moduleCache: false });
  const { components } = await jiti.import<{ components?: sdk.ComponentDefinition[] }>(resolve(file));
  if (!Array.isArray(components)) throw new UsageError(`${file} must export a list named "components".`);
  return components;
}

function withReplacements(flow: Flow, replacements: NonNullable<FlowTest['replace']>): Flow {
  const isMeant = ({ id, name, type }: Component, key: string): boolean =>
    [id, name, type, sdk.simpleName(type)].includes(key);
  const all = allGroups(flow.root).flatMap((group) => [...group.processors, ...group.services]);
  const keys = Object.keys(replacements);
  for (const key of keys.filter((each) => !all.some((component) => isMeant(component, each)))) {
    const hint = sdk.didYouMean(
      key,
      all.map(({ name }) => name),
    );
    throw new UsageError(`"replace" names "${key}", but no component has that name or type.${hint}`);
  }
  const replace = <Part extends Component>(component: Part): Part => {
    const key = keys.find((each) => isMeant(component, each));
    if (key === undefined) return component;
    const { type, properties = {} } = replacements[key]!;
    return { ...component, type, properties, bundle: undefined, sensitive: undefined };
  };
  const rewrite = (group: Group): Group => ({
    ...group,
    processors: group.processors.map(replace),
    services: group.services.map(replace),
    groups: group.groups.map(rewrite),
  });
  return keys.length > 0 ? { ...flow, root: rewrite(flow.root) } : flow;
}
