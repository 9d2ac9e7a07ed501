import { resolve } from 'node:path';
import { makeGroup, type Component } from '@headrace/flow';
import { ConfigurationError, isError, type Closeable, type ParameterProvider, type Problem } from '@headrace/sdk';
import { DEFAULT_WORK_DIRECTORY } from './dataflow.ts';
import type { NamedProvider, PlanOptions, RunOptions } from './options.ts';
import { ComponentReader } from './plan/components.ts';
import { RunningComponents } from './run/components.ts';

const PROVIDER_START_TIMEOUT = 60_000;

export interface CheckedProviders {
  readonly problems: readonly Problem[];
  start(): Promise<Closeable & { readonly providers: readonly NamedProvider[] }>;
}

/** Parameter providers run before the flow is planned, so they are checked and started on their own. */
export async function checkProviders(
  specs: readonly Component[],
  options: PlanOptions & RunOptions,
): Promise<CheckedProviders> {
  const root = makeGroup({ id: 'root', name: 'Parameter providers' });
  const reader = new ComponentReader({ name: root.name, root, parameterContexts: [] }, new Map(), {
    ...options,
    services: [],
  });
  const configured = specs.map((spec) => reader.add('parameter-provider', spec, root));
  await reader.finish();
  const problems = configured.flatMap((provider) => provider.problems);

  async function start(): ReturnType<CheckedProviders['start']> {
    if (problems.some(isError)) throw new ConfigurationError(problems);
    const workDirectory = resolve(options.workDirectory ?? DEFAULT_WORK_DIRECTORY);
    const components = new RunningComponents({ servicesIn: () => [] }, { ...options, workDirectory });
    const providers: NamedProvider[] = [];
    try {
      for (const each of configured) {
        const provider = await components.start<ParameterProvider>(
          each,
          components.contextFor(each),
          PROVIDER_START_TIMEOUT,
        );
        providers.push({ name: each.spec.name, provider });
      }
    } catch (error) {
      await components.close();
      throw error;
    }
    return { providers, close: () => components.close() };
  }
  return { problems, start };
}
