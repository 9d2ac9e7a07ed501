import type { FlowFile, Route, Routes, Step, Work } from '@headrace/sdk';
import type { RetryPolicy } from '../plan/timing.ts';
import type { Node } from './node.ts';
import type { Scheduler } from './scheduler.ts';

interface Attempt {
  readonly original: FlowFile;
  retries: number;
}

/**
 * Gives a step its input again when it routes to a retried relationship. All that a transform routed for that input
 * is dropped. A batch step's output cannot be told apart by input, so there only the FlowFile itself is held back.
 */
export function withRetries(step: Step, policy: RetryPolicy, node: Node, scheduler: Scheduler): Step {
  const attempts = new WeakMap<object, Attempt>();

  function attemptOf(flowFile: FlowFile): Attempt {
    const known = attempts.get(flowFile.identity);
    const attempt = known?.original === flowFile ? known : { original: flowFile, retries: 0 };
    attempts.set(flowFile.identity, attempt);
    return attempt;
  }

  function retry(attempt: Attempt): void {
    const due = Date.now() + policy.wait(attempt.retries++);
    if (policy.pausesProcessor) node.pause(attempt.original, due);
    else scheduler.delayed.push({ due, node, flowFile: attempt.original, expiresAt: Infinity });
  }

  const mapRoutes = (handle: (isRetried: boolean, flowFile: FlowFile, send: () => void) => void): Routes => {
    const entries = Object.entries(node.routes).map(([name, route]): [string, Route] => {
      const isRetried = policy.relationships.includes(name);
      const through = (send: (flowFile: FlowFile, cause?: unknown) => void) => (flowFile: FlowFile, cause?: unknown) =>
        handle(isRetried, flowFile, () => send(flowFile, cause));
      return [name, Object.assign(through(route), { penalized: through((...routed) => route.penalized(...routed)) })];
    });
    return Object.fromEntries(entries);
  };

  /** Set while a transform is on an attempt that may be repeated. */
  let held: { sends: (() => void)[]; hasFailed: boolean } | undefined;
  const routes = mapRoutes((isRetried, flowFile, send) => {
    if (held) {
      held.sends.push(send);
      held.hasFailed ||= isRetried;
      return;
    }
    const attempt = attempts.get(flowFile.identity);
    if (isRetried && attempt && attempt.retries < policy.count) return retry(attempt);
    if (isRetried) attempts.delete(flowFile.identity);
    send();
  });

  function transform(flowFile: FlowFile): Work {
    const attempt = attemptOf(flowFile);
    const outcome = (held = { sends: [] as (() => void)[], hasFailed: false });
    return after(step.transform!(flowFile, routes), () => {
      held = undefined;
      if (outcome.hasFailed && attempt.retries < policy.count) return retry(attempt);
      attempts.delete(flowFile.identity);
      for (const send of outcome.sends) send();
    });
  }

  return {
    poll: step.poll && (() => step.poll!(routes)),
    hasMore: step.hasMore?.bind(step),
    transform: step.transform && transform,
    batch:
      step.batch &&
      ((flowFiles) => {
        flowFiles.forEach(attemptOf);
        return step.batch!(flowFiles, routes);
      }),
    holding: step.holding?.bind(step),
    flush: step.flush && ((_, reason) => step.flush!(routes, reason)),
    reset() {
      held = undefined;
      step.reset?.();
    },
    close: step.close?.bind(step),
  };
}

/** The same work, followed by `then`. */
export function after(work: Work, then: () => void): Work {
  if (work === undefined) return then();
  if (work instanceof Promise) return work.then(then);
  return (async function* () {
    yield* work;
    then();
  })();
}
