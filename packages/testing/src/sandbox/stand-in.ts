import {
  reachable,
  successorsOf,
  type Configured,
  type Plan,
  type ProcessorVertex,
  type Vertex,
} from '@headrace/engine';
import type { ProcessorDefinition, Step } from '@headrace/sdk';
import { isFailure, servicesOf } from './outside.ts';

/** Makes a planned processor run `step` and none of its own code. It then needs no setting and no service. */
export function standIn(vertex: ProcessorVertex, step: Step): void {
  const { processor, outputs } = vertex;
  processor.definition = {
    kind: 'processor',
    type: processor.definition?.type ?? processor.spec.type,
    summary: 'Stands in for a processor.',
    input: processor.definition?.input ?? 'allowed',
    properties: {},
    relationships: [...outputs.keys()],
    create: () => step,
  } satisfies ProcessorDefinition;
  clearSettings(processor);
}

/** The relationships of a processor that we lack, or could not read, are known only from the flow. */
export function addTerminatedRelationships({ processor, outputs }: ProcessorVertex): void {
  for (const name of processor.spec.autoTerminated)
    if (!processor.isComplete && !outputs.has(name)) outputs.set(name, []);
}

export function clearSettings(component: Configured): void {
  component.values = { dynamic: new Map() };
  component.isComplete = true;
  component.uses.length = 0;
  component.problems.push(...component.problems.splice(0).filter(({ code }) => code === 'invalid-connection'));
}

/** The first of `preferred` that a processor has, or else the likeliest to carry good data. */
export function usualRelationship({ outputs }: ProcessorVertex, ...preferred: string[]): string | undefined {
  const good = [...outputs.keys()].filter((name) => !isFailure(name));
  const named = preferred.flatMap((wanted) => good.filter((name) => name.toLowerCase() === wanted));
  return named[0] ?? good.find((name) => outputs.get(name)!.length > 0) ?? good[0];
}

/** The plan with only what data from `starts` can reach, and only the errors that matter to that. Nothing reports. */
export function narrowed(plan: Plan, starts: readonly Vertex[], standalone: Plan['services']): Plan {
  const vertices = [...reachable(starts, successorsOf)];
  const processors = vertices.flatMap((vertex) => (vertex.role === 'processor' ? vertex.processor : []));
  const neededServices = [...new Set([...standalone, ...servicesOf(...processors, ...standalone)])];
  const labels = new Set([...plan.processors, ...plan.services, ...plan.reportingTasks].map(({ label }) => label));
  const problems = [
    ...plan.problems.filter(({ component = '' }) => !labels.has(component)),
    ...[...processors, ...neededServices].flatMap((component) =>
      component.problems.map((problem) => ({
        ...problem,
        file: problem.file ?? plan.flow.origin,
        ...(problem.code === 'missing-secret' && { severity: 'error' as const }),
      })),
    ),
  ];
  return { ...plan, vertices, neededServices, problems, reportingTasks: [] };
}
