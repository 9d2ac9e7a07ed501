import type { Configuration, ResolvedSetting } from '@headrace/config/yaml';
import {
  checkProviders,
  createLogger,
  Dataflow,
  planFlow,
  type ParameterValue,
  type Plan,
  type PlanOptions,
  type StartOptions,
} from '@headrace/engine';
import { allGroups, type Flow } from '@headrace/flow';
import { ConfigurationError, formatProblem, isError, type Problem, type Secret } from '@headrace/sdk';
import { catalogFor, facilitiesFor } from './catalog.ts';
import { readSource, type SourcedFlow } from './flow-source.ts';
import { openHost, type Host } from './host.ts';
import type { FlowSource, LoadOptions } from './options.ts';

/** A flow that is read and checked, but not started. */
export interface PreparedFlow {
  /** Its problems include those of the configuration files. */
  readonly plan: Plan;
  readonly options: StartOptions;
  /** The values that were read from a pipeline's definition and from the configuration files. */
  readonly settings: readonly ResolvedSetting[];
  /** Logs the warnings, and throws a `ConfigurationError` if there are errors. */
  start(options?: StartOptions): Promise<Dataflow>;
}

export interface PrepareOptions extends LoadOptions {
  /** Changes the flow after it is read and before it is checked, as tests do to mock a processor. */
  readonly rewrite?: (flow: Flow) => Flow | Promise<Flow>;
}

/** Reads, checks and starts a flow. Throws a `ConfigurationError` with every problem found, or a `StartError`. */
export async function loadFlow(source: FlowSource, options: LoadOptions = {}): Promise<Dataflow> {
  return (await prepareFlow(source, options)).start();
}

/** Every problem of a flow and its configuration. It opens no connection of the flow's, and needs no secret. */
export async function validateFlow(source: FlowSource, options: LoadOptions = {}): Promise<readonly Problem[]> {
  try {
    return (await prepareFlow(source, { ...options, withoutSecrets: true })).plan.problems;
  } catch (error) {
    if (error instanceof ConfigurationError) return error.problems;
    throw error;
  }
}

/** Reads a flow into the plain model, without checking its components. Unless told otherwise, it needs no secret. */
export async function openFlow(source: FlowSource, options: LoadOptions = {}): Promise<Flow> {
  const host = openHost({ withoutSecrets: true, ...options });
  return withHostProblems(host, async () => (await readSource(source, host)).flow);
}

/** Throws a `ConfigurationError` only if the flow cannot be read; other problems are in the plan. */
export async function prepareFlow(source: FlowSource, options: PrepareOptions = {}): Promise<PreparedFlow> {
  const host = openHost(options);
  return withHostProblems(host, async () => {
    const sourced = await readSource(source, host);
    const flow = (await options.rewrite?.(sourced.flow)) ?? sourced.flow;
    const { time, ...limits } = sourced.config?.thresholds ?? {};
    const startOptions = {
      ...host.options,
      facilities: facilitiesFor(host),
      thresholds: { ...limits, milliseconds: time, ...options.thresholds },
      log: { ...sourced.log, ...options.log, level: options.log?.level ?? sourced.log?.level },
    };
    const { configuration, parameters } = await configured(sourced, host);
    const checked = await planWithProviders({ ...sourced, flow }, host, startOptions, parameters);
    const problems = checked.problems.filter((problem) => !(configuration?.lacksSecrets && refusesStandIn(problem)));
    const plan = { ...checked, problems: [...host.problems, ...(configuration?.warnings ?? []), ...problems] };
    return {
      plan,
      options: startOptions,
      settings: configuration?.settings ?? [],
      start(more) {
        const log = createLogger(startOptions.log);
        for (const problem of plan.problems)
          if (!isError(problem)) log.warn(formatProblem({ ...problem, severity: undefined }));
        return Dataflow.start(plan, { ...startOptions, ...more });
      },
    };
  });
}

/** What stands in for a secret that was not read cannot be expected to parse. */
const refusesStandIn = ({ message }: Problem): boolean => /cannot be "?\*{8}/.test(message);

/** A NiFi flow has no configuration of its own, but takes the parameters of one. */
async function configured(
  { configuration }: SourcedFlow,
  host: Host,
): Promise<{ configuration?: Configuration; parameters: ParameterValue[] }> {
  const file = host.options.config ?? host.options.configSecure;
  if (file === undefined) return { configuration, parameters: [] };
  const { openConfiguration, configuredParameters } = await import('./configuration.ts');
  const opened = configuration ?? openConfiguration(host);
  const parameters = await configuredParameters(opened);
  if (!configuration && parameters.length === 0 && opened.root.kind === 'map' && opened.root.members.size > 0) {
    const message = 'A NiFi flow takes only "parameters" from a configuration file, and this has none.';
    host.problems.push({ file, severity: 'warning', code: 'invalid-configuration', message });
  }
  return { configuration: opened, parameters };
}

async function withHostProblems<T>(host: Host, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof ConfigurationError ? new ConfigurationError([...host.problems, ...error.problems]) : error;
  }
}

async function planWithProviders(
  { flow, config }: SourcedFlow,
  host: Host,
  startOptions: StartOptions,
  configuredParameters: readonly ParameterValue[],
): Promise<Plan> {
  const {
    parameters = [],
    overrides,
    systemProperties,
    failurePorts = [],
    services = [],
    withoutSecrets,
  } = host.options;
  const supplied = await Promise.all(services.map((source) => readSource(source, host)));
  const options: PlanOptions = {
    catalog: catalogFor(host),
    environment: host.environment,
    systemProperties,
    overrides,
    withoutSecrets,
    parameters: Array.isArray(parameters)
      ? (parameters as ParameterValue[])
      : Object.entries(parameters as Record<string, string | Secret>).map(([name, value]) => ({ name, value })),
    fileParameters: [...(config?.parameters ?? []), ...configuredParameters],
    failurePorts: [...failurePorts, ...(config?.failurePorts.map(({ name }) => name) ?? [])],
    services: supplied.flatMap((other) => allGroups(other.flow.root).flatMap((group) => group.services)),
  };
  if (!config?.parameterProviders.length) return planFlow(flow, options);

  const checked = await checkProviders(config.parameterProviders, { ...startOptions, ...options });
  host.problems.push(...checked.problems);
  if (withoutSecrets || checked.problems.some(isError)) return planFlow(flow, { ...options, withoutProviders: true });
  const running = await checked.start();
  try {
    return await planFlow(flow, { ...options, providers: running.providers });
  } finally {
    await running.close?.();
  }
}
