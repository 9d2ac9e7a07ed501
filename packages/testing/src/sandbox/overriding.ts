import type { Step } from '@headrace/sdk';

/** The step with some methods replaced. The others stay bound to it, as it may be an instance of a class. */
export function overriding(step: Step, changes: Step): Step {
  const names = ['poll', 'hasMore', 'transform', 'batch', 'holding', 'flush', 'reset', 'close'] as const;
  return { ...Object.fromEntries(names.map((name) => [name, step[name]?.bind(step)])), ...changes };
}
