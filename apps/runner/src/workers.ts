// With --workers, each further thread runs the same command line, on its own share of the sources' data.
import { realpathSync } from 'node:fs';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { Dataflow, mergeStatus } from '@headrace/engine';
import { HeadraceError, type FlowStatus } from '@headrace/sdk';
import type { PreparedFlow } from 'headrace';
import type { Work } from './execute.ts';
import { startObservers } from './observers.ts';
import type { Operation } from './operation-flags.ts';
import type { Interruptions } from './signals.ts';

const REPORT_INTERVAL = 500;

export interface Timing {
  readonly milliseconds: number;
  readonly failure?: unknown;
}

interface Report {
  readonly status: FlowStatus;
  readonly transactions: readonly Timing[];
}

export const isWorker = !isMainThread;

/** The main thread's view of the other threads. */
export class Workers {
  /** Aborts when one of them fails. */
  readonly failure = new AbortController();
  private readonly statuses: FlowStatus[] = [];
  private readonly threads: Worker[] = [];
  private readonly exits: Promise<unknown>[] = [];

  start(
    count: number,
    { stop, signal }: Pick<Interruptions, 'stop' | 'signal'>,
    onTransaction: (timing: Timing) => void,
  ): void {
    const fail = (reason: unknown): void => this.failure.abort(reason);
    for (let index = 1; index < count; index++) {
      const thread = new Worker(realpathSync(process.argv[1]!), {
        argv: process.argv.slice(2),
        workerData: { index, count },
      });
      thread.on('error', fail).on('message', ({ status, transactions }: Report) => {
        this.statuses[index] = status;
        transactions.forEach(onTransaction);
      });
      thread.on(
        'exit',
        (status) => status !== 0 && fail(new HeadraceError('worker-failed', `Worker ${index + 1} failed.`)),
      );
      this.threads.push(thread);
      this.exits.push(new Promise((resolve) => thread.on('exit', resolve)));
    }
    stop.addEventListener('abort', () => this.send('stop'));
    signal.addEventListener('abort', () => this.send('signal'));
  }

  with(own: FlowStatus): FlowStatus {
    return this.statuses.reduce(mergeStatus, own);
  }

  async finish(cutShort: boolean): Promise<void> {
    if (cutShort) this.send('stop');
    await Promise.all(this.exits);
  }

  private send(order: 'stop' | 'signal'): void {
    for (const thread of this.threads) thread.postMessage(order);
  }
}

/** A worker's side: it takes its signals from the main thread, and leaves warnings, metrics and the summary to it. */
export async function runAsWorker(prepared: PreparedFlow, operation: Operation, work: Work): Promise<void> {
  const orders = { stop: new AbortController(), signal: new AbortController() };
  parentPort!.on('message', (order: keyof typeof orders) => orders[order].abort());
  const transactions: Timing[] = [];
  const observers = await startObservers(prepared, undefined);
  if (operation.monitoring)
    observers.add(({ milliseconds, failure }) => transactions.push({ milliseconds, failure: !!failure }));
  const share = workerData as Operation['share'];
  const dataflow = await Dataflow.start(prepared.plan, {
    ...prepared.options,
    ...operation,
    share,
    onTransaction: observers.onTransaction,
  });
  const report = (): void =>
    parentPort!.postMessage({ status: dataflow.status(), transactions: transactions.splice(0) } satisfies Report);
  const reporting = setInterval(report, REPORT_INTERVAL);
  try {
    await work(dataflow, { stop: orders.stop.signal, signal: orders.signal.signal });
  } finally {
    clearInterval(reporting);
    await dataflow.close();
    await observers.close();
    report();
    parentPort!.unref();
  }
}
