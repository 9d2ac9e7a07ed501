import { formatDuration } from '@headrace/sdk';
import { AbortedError, TransactionError } from '../errors.ts';
import { mayBePoison, siftBatch, type DeadLetters } from './dead-letters.ts';
import type { Part } from './part.ts';
import { deliverAndAcknowledge, type DeliverySettings } from './result.ts';
import type { Source } from './source.ts';
import { Alarm, onAbort } from './time.ts';

const FIRST_BACKOFF = 250;
const LONGEST_BACKOFF = 30_000;

export interface LoopSettings extends DeliverySettings {
  readonly deadLetters?: DeadLetters;
}

/** Runs a part's transactions. With dead letters, the batch that follows a failure is taken apart. */
class Transactions {
  /** The failure whose data has not been read again yet. */
  unexplained: TransactionError | undefined;
  private readonly part: Part;
  private readonly settings: LoopSettings;

  constructor(part: Part, settings: LoopSettings) {
    this.part = part;
    this.settings = settings;
  }

  async next(sources: readonly Source[]): Promise<void> {
    const { part, settings } = this;
    const { deadLetters } = settings;
    if (deadLetters && this.unexplained) {
      if ((await siftBatch(part, settings, sources, deadLetters)) > 0) this.unexplained = undefined;
      return;
    }
    try {
      const result = await part.transact(settings, settings.signal, (pass) => pass.run(sources));
      await deliverAndAcknowledge(result, settings.deliver);
    } catch (error) {
      const isFailure = error instanceof TransactionError && !(error instanceof AbortedError);
      // A pause would let one bad request hold up every other client.
      if (isFailure && sources.every(({ traits }) => traits.answers))
        return settings.log.error(`Rolled back. ${error.message}`);
      if (!deadLetters || !mayBePoison(error)) throw error;
      settings.log.warn(`Rolled back; looking for the data that is to blame. ${error.message}`);
      this.unexplained = error;
    }
  }
}

const isOver = ({ stop, signal }: LoopSettings): boolean => stop?.aborted === true || signal?.aborted === true;

/** Commits transaction after transaction until the data that was there at the start has gone. */
export async function drain(part: Part, settings: LoopSettings): Promise<void> {
  for (const source of part.sources) [source.hasFired, source.startsDrain] = [false, true];
  const transactions = new Transactions(part, settings);
  while (!settings.stop?.aborted) {
    const sources: Source[] = [];
    for (const source of part.sources) if (await part.hasMore(source)) sources.push(source);
    if (sources.length === 0 && transactions.unexplained) throw transactions.unexplained;
    if (sources.length === 0) return;
    try {
      await transactions.next(sources);
    } catch (error) {
      if (!(error instanceof AbortedError) || settings.signal?.aborted || !settings.stop?.aborted) throw error;
    }
  }
}

/** Runs each source on its schedule until stopped. A failed transaction is tried again, ever less often. */
export async function runContinuously(part: Part, settings: LoopSettings): Promise<void> {
  const { alarm } = part.scheduler;
  const pause = new Alarm();
  const listeners = [settings.stop, settings.signal].flatMap((signal) => [
    onAbort(signal, alarm.ring),
    onAbort(signal, pause.ring),
  ]);
  const transactions = new Transactions(part, settings);
  let backoff = FIRST_BACKOFF;
  try {
    while (!isOver(settings)) {
      // The longest overdue goes first, so that a threshold cannot starve the later sources.
      const sources = part.sources.toSorted((a, b) => a.dueAt - b.dueAt);
      const due = sources.filter(({ dueAt }) => dueAt <= Date.now());
      try {
        if (due.length === 0) await alarm.sleepUntil(sources[0]!.dueAt);
        else await transactions.next(due);
        if (due.length > 0 && !transactions.unexplained) backoff = FIRST_BACKOFF;
      } catch (error) {
        if (!(error instanceof TransactionError)) throw error;
        if (error instanceof AbortedError) return;
        settings.log.error(`Rolled back; trying again in ${formatDuration(backoff)}. ${error.message}`);
        await pause.sleepUntil(Date.now() + backoff);
        backoff = Math.min(backoff * 2, LONGEST_BACKOFF);
      }
    }
  } finally {
    for (const stopListening of listeners) stopListening();
  }
}
