import type { Effect, ProcessorContext, Step, Transaction } from '@headrace/sdk';
import { overriding } from '../sandbox/overriding.ts';

const views = new WeakMap<Transaction, Transaction>();

/** The same transaction, but whoever takes part in it is rolled back even when it commits. */
function neverCommitting(transaction: Transaction): Transaction {
  const view: Transaction = views.get(transaction) ?? {
    get signal() {
      return transaction.signal;
    },
    enlist(participant) {
      const rollback = (cause: unknown = new Error('This is a dry run.')): void | Promise<void> =>
        participant.rollback?.(cause);
      transaction.enlist({ phase: participant.phase, commit: rollback, rollback });
    },
    local: (key, create) => transaction.local(key, create),
    newContent: () => transaction.newContent(),
    adoptFile: (...file) => transaction.adoptFile(...file),
  };
  views.set(transaction, view);
  return view;
}

/** A processor with this context acknowledges nothing, stores nothing in a cache, and has no cause to commit early. */
export const uncommitted = (context: ProcessorContext): ProcessorContext =>
  Object.create(null, {
    ...Object.getOwnPropertyDescriptors(context),
    transaction: { enumerable: true, get: () => neverCommitting(context.transaction) },
    downstreamEffects: { enumerable: true, value: new Set<Effect>() },
  }) as ProcessorContext;

/** A source offers again what was rolled back, so it must bring in all its data in one transaction, and no more after. */
export function inOnePoll(source: Step, stop: AbortSignal | undefined): Step {
  let isDone = false;
  return overriding(source, {
    hasMore: () => false,
    async *poll(to) {
      for (; !isDone; isDone = stop?.aborted === true || !(await source.hasMore?.())) {
        const work = source.poll!(to);
        if (work instanceof Promise) await work;
        else if (work) yield* work;
        yield;
      }
    },
  });
}
