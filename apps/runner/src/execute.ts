import { createLogger, listenerProblems, StartError, UsageError } from '@headrace/engine';
import type { PostgresStateStore } from '@headrace/operations/postgres-state';
import { ConfigurationError, errorCode, isError, type FlowStatus } from '@headrace/sdk';
import type { Dataflow, PreparedFlow } from 'headrace';
import { startObservers } from './observers.ts';
import type { Operation } from './operation-flags.ts';
import { listenForSignals, type Interruptions } from './signals.ts';
import { showProgress, summarize } from './summary.ts';
import { tell } from './terminal.ts';

export const outputFlags = {
  output: { value: 'DIR|-|none', help: 'Where data goes that reaches an output port.' },
  json: { help: 'Writes each output FlowFile as a line of JSON, with its port and attributes.' },
} as const;

export type Work = (dataflow: Dataflow, interruptions: Omit<Interruptions, 'release'>) => Promise<void>;

/** Refuses, before anything starts, a way of running that the flow does not allow. */
export function checkRunnable({ plan }: PreparedFlow, { continuous, workers = 1 }: Operation, output: string): void {
  const listeners = continuous ? [] : listenerProblems(plan);
  if (listeners.length > 0) throw new ConfigurationError([...plan.problems.filter(isError), ...listeners]);
  if (workers > 1 && output === '-' && plan.vertices.some(({ role }) => role === 'output'))
    throw new UsageError('Threads cannot share stdout safely. With --workers, give --output DIR.');
}

/** Starts a flow, does `work` with it under the process's signals, closes it, and prints the summary. */
export async function execute(prepared: PreparedFlow, operation: Operation, work: Work): Promise<void> {
  const { workers: count = 1, stateUrl, monitoring } = operation;
  const threads = count > 1 ? await import('./workers.ts') : undefined;
  if (threads?.isWorker) return threads.runAsWorker(prepared, operation, work);

  const startedAt = performance.now();
  const workers = threads && new threads.Workers();
  const stateStore = stateUrl
    ? new (await import('@headrace/operations/postgres-state')).PostgresStateStore(stateUrl, prepared.plan.flow.name)
    : undefined;
  const signals = listenForSignals();
  const stop = workers ? AbortSignal.any([signals.stop, workers.failure.signal]) : signals.stop;
  const signal = stateStore ? AbortSignal.any([signals.signal, stateStore.lost]) : signals.signal;

  let dataflow: Dataflow | undefined;
  let isStandingBy = false;
  const status = (): FlowStatus | undefined => dataflow && (workers?.with(dataflow.status()) ?? dataflow.status());
  // A replica that stands by is as it should be, but no client must be sent to its closed ports.
  const isReady = (): boolean =>
    !stop.aborted && (dataflow ? true : isStandingBy && listenerProblems(prepared.plan).length === 0);
  const observers = await startObservers(prepared, monitoring && { ...monitoring, status, isReady });
  const hideProgress = showProgress(status);
  const options = {
    ...operation,
    ...(stateStore && { stateStore }),
    share: { index: 0, count },
    onTransaction: observers.onTransaction,
  };

  async function standBy(error: unknown, store: PostgresStateStore | undefined): Promise<Dataflow | undefined> {
    const isTaken = error instanceof StartError && errorCode(error.cause) === 'locked';
    if (!isTaken || !store || !operation.continuous) throw error;
    createLogger(prepared.options.log).info("Another replica has this flow's state. Standing by until it stops.");
    isStandingBy = true;
    return (await store.waitForLock(stop)) ? prepared.start(options) : undefined;
  }

  let hasRun = false;
  try {
    dataflow = await prepared.start(options).catch((error: unknown) => standBy(error, stateStore));
    if (!dataflow || stop.aborted) return;
    workers?.start(count, { stop, signal }, (timing) => observers.monitoring?.onTransaction(timing));
    await work(dataflow, { stop, signal }).finally(() => stateStore?.lost.throwIfAborted());
    hasRun = true;
  } finally {
    await workers?.finish(!hasRun);
    hideProgress();
    await dataflow?.close();
    await stateStore?.close();
    await observers.close();
    signals.release();
    const last = status();
    const isQuiet = prepared.options.log?.level === 'off';
    if (last && (hasRun || last.rolledBack > 0) && !isQuiet) tell(summarize(last, performance.now() - startedAt));
  }
  workers?.failure.signal.throwIfAborted();
}
