import { allGroups, type Flow, type ReportingTaskSpec } from '@headrace/flow';
import { withRemotePortsAsProcessors } from '@headrace/flow/remote';
import {
  describeError,
  didYouMean,
  parseDuration,
  redact,
  type Neighbour,
  type Problem,
  type ReportingTaskDefinition,
} from '@headrace/sdk';
import type { PlanOptions } from '../options.ts';
import { ComponentReader, type Configured, type ConfiguredService } from './components.ts';
import { resolveParameters, type Parameters } from './parameters.ts';
import type { Scope } from './scope.ts';
import { appliesTo } from './settings.ts';
import { isSource, reachable, successorsOf, type ConfiguredProcessor, type Link, type Vertex } from './vertex.ts';
import { Wiring } from './wiring.ts';

/** A flow with its parameters filled in and everything checked. Making one opens no connection of a component. */
export interface Plan {
  readonly flow: Flow;
  /** It can run if none is an error. */
  readonly problems: readonly Problem[];
  readonly parameters: Parameters;
  /** Every processor that is not disabled, whether or not data can reach it. */
  readonly processors: readonly ConfiguredProcessor[];
  /** The places that data can reach. */
  readonly vertices: readonly Vertex[];
  readonly services: readonly ConfiguredService[];
  /** Those that start with the flow. */
  readonly neededServices: readonly ConfiguredService[];
  readonly reportingTasks: readonly Configured<ReportingTaskDefinition, ReportingTaskSpec>[];
  servicesIn(scope: Scope): readonly ConfiguredService[];
  /** Where a FlowFile goes that is put in front of the processor, port or funnel with this identifier. */
  linksAt(id: string): readonly Link[];
}

export async function planFlow(given: Flow, options: PlanOptions): Promise<Plan> {
  const flow = withRemotePortsAsProcessors(given);
  const problems: Problem[] = [];
  const parameters = await resolveParameters(flow, options, problems);
  const reader = new ComponentReader(flow, parameters, options);
  const processors = allGroups(flow.root).flatMap((group) =>
    group.processors.filter((spec) => !spec.disabled).map((spec) => reader.add('processor', spec, group)),
  );
  const reportingTasks = (flow.reportingTasks ?? [])
    .filter((spec) => !spec.disabled)
    .map((spec) => reader.add('reporting-task', spec, flow.root));
  await reader.finish();
  for (const task of reportingTasks) checkFrequency(task);

  const wiring = new Wiring(flow, problems);
  await wiring.build(
    new Map(processors.map((processor) => [processor.spec.id, processor])),
    options.failurePorts ?? [],
  );
  // A processor of an unknown type may be a source, so what follows it is checked in full.
  const mayStart = (vertex: Vertex): boolean =>
    isSource(vertex) || (vertex.role === 'processor' && !vertex.hasInput && !vertex.processor.definition);
  const live = reachable([...wiring.vertices.values()].filter(mayStart), successorsOf);
  const running = new Set<Configured>(
    [...live].flatMap((vertex) => (vertex.role === 'processor' ? vertex.processor : [])),
  );
  const standalone = reader.services.filter(({ definition }) => definition?.standalone);
  const needed = reachable<Configured>([...running, ...reportingTasks, ...standalone], ({ uses }) => uses);

  for (const service of reader.services) {
    if (reachable(service.uses, ({ uses }) => uses).has(service)) {
      service.report('invalid-value', 'It refers to itself, directly or through other services.');
    }
  }
  for (const processor of processors.filter((processor) => !running.has(processor))) {
    processor.report('hazard', 'No data can reach it, so it does not run.', 'warning');
  }
  for (const vertex of live) checkDownstream(vertex);
  const components = [...processors, ...reader.services, ...reportingTasks];
  for (const component of components) {
    const severity = needed.has(component) ? {} : ({ severity: 'warning' } as const);
    problems.push(...component.problems.map((problem) => ({ ...problem, ...severity })));
  }
  problems.push(...unusedOverrides(components, options));

  return {
    flow: given,
    problems: problems.map((problem) => ({
      ...problem,
      file: problem.file ?? flow.origin,
      message: redact(problem.message),
    })),
    parameters,
    processors,
    vertices: [...wiring.vertices.values()].filter((vertex) => live.has(vertex) || vertex.role === 'output'),
    services: reader.services,
    neededServices: reader.services.filter((service) => needed.has(service)),
    reportingTasks,
    servicesIn: (scope) => reader.visibleFrom(scope),
    linksAt: (id) => wiring.linksAt(id),
  };
}

function checkDownstream(vertex: Vertex): void {
  if (vertex.role !== 'processor') return;
  const after = (relationship: string): Neighbour[] =>
    [...reachable(vertex.outputs.get(relationship)?.map(({ to }) => to) ?? [], successorsOf)].flatMap((other) => {
      const definition = other.role === 'processor' && other.processor.definition;
      return definition ? { name: other.name, type: definition.type, effect: definition.effect } : [];
    });
  const warning = vertex.processor.definition?.warnOfDownstream?.(after);
  if (warning) vertex.processor.report('hazard', warning, 'warning');
}

function checkFrequency(task: Configured<ReportingTaskDefinition, ReportingTaskSpec>): void {
  try {
    if (parseDuration(task.spec.frequency) < 1) throw new Error('expected at least 1 ms');
  } catch (error) {
    task.report('invalid-value', `The frequency cannot be "${task.spec.frequency}": ${describeError(error)}`);
  }
}

function unusedOverrides(components: readonly Configured[], { overrides = [] }: PlanOptions): Problem[] {
  const names = components.map(({ spec }) => spec.name);
  return overrides
    .filter((override) => !components.some(({ spec }) => appliesTo(override, spec)))
    .map(({ component }) => ({
      severity: 'error',
      code: 'unknown-name',
      message: `--set names "${component}", but no enabled component has that name or identifier.${didYouMean(component, names)}`,
    }));
}
