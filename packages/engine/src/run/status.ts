import type { FlowStatus, ProcessorStatus } from '@headrace/sdk';

function addUp<T extends object>(a: T, b: T, sign = 1): T {
  const sum: Record<string, unknown> = { ...(a as Record<string, unknown>) };
  for (const [key, value] of Object.entries(b))
    if (typeof value === 'number') sum[key] = ((sum[key] as number | undefined) ?? 0) + sign * value;
  return sum as T;
}

/** One entry for each processor, however many copies of it run. */
export function mergeProcessors(processors: readonly ProcessorStatus[]): ProcessorStatus[] {
  const byId = new Map<string, ProcessorStatus>();
  for (const status of processors) {
    const known = byId.get(status.id);
    byId.set(status.id, known ? addUp(known, status) : status);
  }
  return [...byId.values()];
}

/** The status of two copies of a flow together. */
export const mergeStatus = (a: FlowStatus, b: FlowStatus): FlowStatus => ({
  ...addUp(a, b),
  processors: mergeProcessors([...a.processors, ...b.processors]),
  counters: addUp(a.counters, b.counters),
});

/** What each processor did between two looks at the same list, for those that did anything. */
export const workBetween = (before: readonly ProcessorStatus[], after: readonly ProcessorStatus[]): ProcessorStatus[] =>
  after
    .map((status, index) => addUp(status, before[index]!, -1))
    .filter(({ received, sent, dropped }) => received + sent + dropped > 0);
