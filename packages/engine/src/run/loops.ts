import { describeError, formatDuration, type Logger } from '@headrace/sdk';
import { AbortedError, TransactionError } from '../errors.ts';
import type { Part } from './part.ts';
import type { PassSettings } from './pass.ts';
import type { TriggerResult } from './result.ts';
import type { Source } from './source.ts';
import { Alarm, onAbort } from './time.ts';

const FIRST_BACKOFF = 250;
const LONGEST_BACKOFF = 30_000;

export interface LoopSettings extends PassSettings {
  /** Rolls back the current transaction and ends the loop. */
  readonly signal?: AbortSignal;
  readonly log: Logger;
  /** Must make the output safe, since the transaction is acknowledged when it returns. */
  readonly deliver: (result: TriggerResult) => void | Promise<void>;
}

export async function deliverAndAcknowledge(result: TriggerResult, deliver: LoopSettings['deliver']): Promise<void> {
  try {
    if (result.ports.length > 0) await deliver(result);
  } catch (error) {
    await result.abort(error);
    throw new TransactionError('output-failed', `The output could not be delivered: ${describeError(error)}`, {
      cause: error,
    });
  }
  await result.acknowledge();
}

async function runOnce(part: Part, settings: LoopSettings, sources: readonly Source[]): Promise<void> {
  const result = await part.transact(settings, settings.signal, async (pass) => {
    if (settings.mode === 'drain') for (const source of sources) await part.waitOutRest(source, pass.transaction);
    await pass.run(sources);
  });
  await deliverAndAcknowledge(result, settings.deliver);
}

const isOver = ({ stop, signal }: LoopSettings): boolean => stop?.aborted === true || signal?.aborted === true;

/** Commits transaction after transaction until the data that was there at the start has gone. */
export async function drain(part: Part, settings: LoopSettings): Promise<void> {
  for (const source of part.sources) source.hasFired = false;
  while (!settings.stop?.aborted) {
    const sources: Source[] = [];
    for (const source of part.sources) if (await part.hasMore(source)) sources.push(source);
    if (sources.length === 0) return;
    try {
      await runOnce(part, settings, sources);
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
  let backoff = FIRST_BACKOFF;
  try {
    while (!isOver(settings)) {
      // The longest overdue goes first, so that a threshold cannot starve the later sources.
      const sources = part.sources.toSorted((a, b) => a.dueAt - b.dueAt);
      const due = sources.filter(({ dueAt }) => dueAt <= Date.now());
      try {
        if (due.length === 0) await alarm.sleepUntil(sources[0]!.dueAt);
        else await runOnce(part, settings, due);
        if (due.length > 0) backoff = FIRST_BACKOFF;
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
