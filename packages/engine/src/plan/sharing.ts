import type { Problem } from '@headrace/sdk';
import type { Plan } from './plan.ts';
import { isSource, successorsOf, type Vertex } from './vertex.ts';

function objection(vertex: Vertex): string | undefined {
  if (vertex.role === 'entry') return 'its group takes data in one FlowFile or batch at a time';
  if (vertex.role === 'input' && successorsOf(vertex).length > 0) return 'an input port has one queue';
  if (vertex.role !== 'processor') return undefined;
  const { source, serial } = vertex.processor.definition ?? {};
  if (serial || source?.watches) return 'it must see all FlowFiles in one place';
  if (!isSource(vertex) || source?.shareable) return undefined;
  return source?.listens ? 'one listener already serves its clients together' : 'each copy would read the same data';
}

/** What stops several copies of a flow from running side by side. A component that keeps state says so as it starts. */
export function sharingProblems({ vertices, neededServices, flow }: Plan): Problem[] {
  const objections = [
    ...vertices.map((vertex) => [vertex.name, objection(vertex)] as const),
    ...[...neededServices].map(
      ({ label, definition }) =>
        [label, definition?.joinsUsers && 'transactions that overlap would not see what the others put in it'] as const,
    ),
  ];
  return objections.flatMap(([component, reason]) =>
    reason
      ? { file: flow.origin, severity: 'error', code: 'invalid-configuration', component, message: cannotShare(reason) }
      : [],
  );
}

export const cannotShare = (reason: string): string => `It cannot run with --concurrency or --workers: ${reason}.`;
