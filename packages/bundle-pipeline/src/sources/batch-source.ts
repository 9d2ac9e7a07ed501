import type { ProcessorContext, Step } from '@headrace/sdk';
import { PACK_SIZE, sender } from '../elements/index.ts';

export type Batch = readonly unknown[];

/** How long a poll waits for a batch, before it lets the engine see to other things. */
const LONGEST_WAIT = 50;
/** A run that drains ends at its first failure, so it need not hold on to a long transaction for a second try. */
const MOST_KEPT_WHILE_DRAINING = 16;

/** A source that brings in one batch at each poll, and the same batches again after a rollback. */
export function batchSource(
  batches: Iterator<Batch> | AsyncIterator<Batch>,
  context: ProcessorContext,
): Step<'success'> {
  const send = sender(context);
  const waiting: Batch[] = [];
  let reading: Promise<void> | undefined;
  let isExhausted = false;
  let isSpoiled = false;

  async function readNext(): Promise<void> {
    const next = await batches.next();
    if (next.done) isExhausted = true;
    else waiting.push(next.value);
    reading = undefined;
    context.wake();
  }

  /** A failed read stays in `reading`, so that it fails every later poll and is never taken for the end. */
  async function readAhead(): Promise<void> {
    if (waiting.length > 0 || isExhausted) return;
    let timer: NodeJS.Timeout | undefined;
    const timeout = new Promise((resolve) => (timer = setTimeout(resolve, LONGEST_WAIT)));
    await Promise.race([(reading ??= readNext()), timeout]).finally(() => clearTimeout(timer));
  }

  function keepUntilCommit(batch: Batch): void {
    const { transaction } = context;
    const taken = transaction.local(waiting, () => {
      const taken = { batches: [] as Batch[], isComplete: true };
      transaction.enlist({
        phase: 'acknowledge',
        rollback() {
          waiting.unshift(...taken.batches);
          isSpoiled ||= !taken.isComplete;
        },
      });
      return taken;
    });
    if (context.mode === 'drain' && taken.batches.length === MOST_KEPT_WHILE_DRAINING) taken.isComplete = false;
    else taken.batches.push(batch);
  }

  return {
    async *poll(to) {
      if (isSpoiled) throw new Error('A long transaction was rolled back. Load the flow again to read from the start.');
      await readAhead();
      const batch = waiting.shift();
      if (!batch) return;
      keepUntilCommit(batch);
      context.count('Elements read', batch.length);
      for (let start = 0; start < batch.length; start += PACK_SIZE) {
        send(to.success, batch.slice(start, start + PACK_SIZE));
        yield;
      }
    },
    async hasMore() {
      // The next poll reports a failed read, within a transaction.
      await readAhead().catch(() => {});
      return waiting.length > 0 || !isExhausted || isSpoiled;
    },
  };
}
