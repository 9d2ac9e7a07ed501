import type { ComponentDefinition } from 'headrace';
import { runChain, type Captured, type ChainResult, type ChainRun } from './run-chain.ts';

type PropertyValues = Readonly<Record<string, string | null>>;

export interface ComponentRun extends Omit<ChainRun, 'steps' | 'services' | 'source'> {
  /** By name, as a flow gives them. A service is referred to by its key in `services`. */
  readonly properties?: PropertyValues;
  /** Each is a definition of yours, or the name of a stock type. */
  readonly services?: Readonly<Record<string, { type: ComponentDefinition | string; properties?: PropertyValues }>>;
}

export interface ComponentResult extends Omit<ChainResult, 'ports'> {
  /** By relationship. Those that got nothing are left out. */
  readonly routed: Readonly<Record<string, Captured[]>>;
}

/**
 * Runs one processor through the real engine: on `inputs`, or without them as a source. It rejects with a
 * `ConfigurationError` if the properties are not valid, and with a `TransactionError` if the processor throws.
 */
export async function runComponent(
  processor: ComponentDefinition,
  { properties, services = {}, components = [], ...run }: ComponentRun = {},
): Promise<ComponentResult> {
  const definitions = Object.values(services).flatMap(({ type }) => (typeof type === 'string' ? [] : type));
  const named = Object.entries(services).map(([key, { type, properties }]) => {
    return [key, { type: typeof type === 'string' ? type : type.type, properties }] as const;
  });
  const { ports, ...result } = await runChain({
    ...run,
    steps: [{ type: processor.type, properties }],
    source: run.inputs === undefined,
    services: Object.fromEntries(named),
    components: [processor, ...definitions, ...components],
  });
  const routed = Object.entries(ports).map(([port, flowFiles]) => [port.replace(/^1\./, ''), flowFiles] as const);
  return { ...result, routed: Object.fromEntries(routed) };
}
