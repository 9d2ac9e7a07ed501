import { setImmediate } from 'node:timers/promises';
import type { FlowFile, ProcessorContext, Routes, Step, Transaction } from '@headrace/sdk';

type Relationship = 'success' | 'failure';
type Routing = (to: Routes<Relationship>) => void;

const SMALLEST_IN_BACKGROUND = 64 * 1024;

/** The transaction's files must not be closed under work that still uses them. */
const awaitOnRollback = (transaction: Transaction, work: Promise<void>): void =>
  transaction.enlist({ phase: 'deliver', rollback: () => work });

/**
 * A step for work that is mostly done in the thread pool. It goes on with one large FlowFile while the other steps
 * take their turns with the next or the last, and keeps their order.
 */
export function recodingStep(
  context: ProcessorContext,
  problem: string,
  recode: (flowFile: FlowFile, transaction: Transaction) => AsyncGenerator<void, FlowFile>,
): Step<Relationship> {
  let underWay: Promise<Routing> | undefined;

  async function* attempt(flowFile: FlowFile, transaction: Transaction): AsyncGenerator<void, Routing> {
    try {
      const recoded = yield* recode(flowFile, transaction);
      return (to) => to.success(recoded);
    } catch (cause) {
      return (to) => to.failure(flowFile, new Error(problem, { cause }));
    }
  }

  async function inBackground(flowFile: FlowFile, transaction: Transaction): Promise<Routing> {
    const work = attempt(flowFile, transaction);
    for (let state = await work.next(); ; state = await work.next()) {
      if (state.done) return state.value;
      context.progress();
      await setImmediate();
      if (transaction.signal.aborted) return (await work.return(() => {})).value as Routing;
    }
  }

  async function* transform(flowFile: FlowFile, to: Routes<Relationship>): AsyncGenerator<void, void> {
    (yield* attempt(flowFile, context.transaction))(to);
  }

  async function replace(next: Promise<Routing> | undefined, to: Routes<Relationship>): Promise<void> {
    const former = underWay;
    underWay = next;
    (await former)?.(to);
  }

  if (context.isRetried) return { transform };
  return {
    async *batch(flowFiles, to) {
      for (const flowFile of flowFiles) {
        const isLarge = flowFile.size >= SMALLEST_IN_BACKGROUND;
        const { transaction } = context;
        const next = isLarge ? inBackground(flowFile, transaction) : undefined;
        if (next)
          awaitOnRollback(
            transaction,
            next.then(() => {}),
          );
        if (next || underWay) await replace(next, to);
        if (!isLarge) yield* transform(flowFile, to);
        yield;
      }
    },
    holding: () => underWay && { needs: 'flush' },
    flush: (to) => replace(undefined, to),
    reset() {
      underWay = undefined;
    },
  };
}
