// A second thread scans a large file ahead of its reader. The reader never waits for it, and scans by itself whatever
// is not ready, faults included. So results and errors are the same with the thread or without it.
import { availableParallelism } from 'node:os';
import type { MessagePort } from 'node:worker_threads';
import type { Content, FileRange } from '@headrace/sdk';
import { scanningThread } from '../assets.ts';
import type { Progress, ScannerPlan } from '../scanning/scanner.ts';
import { Ring } from './ring.ts';

/** On less than this, starting the thread and warming it up costs what it saves. */
const WORTH_A_THREAD = 96 * 1024 * 1024;
const WORTH_AN_ORDER = 1024 * 1024;

export interface Order {
  readonly session: number;
  readonly file: FileRange;
  /** Where in the content to start, and in what state. */
  readonly from: number;
  readonly state: object;
  readonly plan: ScannerPlan;
  readonly width: number;
}

/** A batch whose bytes and cells are in the ring. */
export interface Report extends Progress {
  readonly session: number;
  readonly from: number;
}

export interface ThreadData {
  readonly port: MessagePort;
  readonly memory: SharedArrayBuffer;
}

class ScanningThread {
  readonly ring = new Ring();
  private readonly port: MessagePort;
  private oldest: Report | undefined = undefined;
  private readonly threads = process.getBuiltinModule('node:worker_threads');

  constructor() {
    const { port1, port2: port } = new this.threads.MessageChannel();
    const workerData: ThreadData = { port, memory: this.ring.memory };
    this.port = port1;
    try {
      const options = { workerData, transferList: [port], execArgv: [], env: {} };
      new this.threads.Worker(scanningThread(), options).on('error', () => {}).unref();
    } catch {
      // Threads may be forbidden.
    }
  }

  order(order: Omit<Order, 'session'>): number {
    const session = this.stop();
    this.port.postMessage({ ...order, session } satisfies Order);
    return session;
  }

  stop(): number {
    const session = this.ring.endSession();
    while (this.peek()) this.drop();
    return session;
  }

  peek(): Report | undefined {
    return (this.oldest ??= this.threads.receiveMessageOnPort(this.port)?.message as Report | undefined);
  }

  drop(): void {
    this.oldest = undefined;
    this.ring.free();
  }
}

let thread: ScanningThread | undefined;
let bytesOffered = 0;

/** One scanner's use of the thread, which serves whichever scanner asked last. */
export class ScanAhead {
  readonly plan: ScannerPlan;
  private readonly thread: ScanningThread;
  private readonly session: number;

  private constructor(thread: ScanningThread, order: Omit<Order, 'session'>) {
    this.plan = order.plan;
    this.thread = thread;
    this.session = thread.order(order);
  }

  /** Whether the rest of some content is worth the thread, which this starts if need be. */
  static suits(content: Content, from: number): boolean {
    const rest = content.size - from;
    if (rest < WORTH_AN_ORDER || content.fileRange() === undefined || availableParallelism() < 2) return false;
    if ((bytesOffered += rest) >= WORTH_A_THREAD) thread ??= new ScanningThread();
    return thread !== undefined;
  }

  static start(order: Omit<Order, 'session'>): ScanAhead {
    return new ScanAhead(thread!, order);
  }

  /** If the batch that starts at `from` is ready, lends it to `adopt`. */
  take<T>(from: number, adopt: (report: Report, ring: Ring) => T): T | undefined {
    const { thread, session } = this;
    if (thread.ring.session !== session) return undefined;
    let report = thread.peek();
    for (; report && (report.session !== session || report.from < from); report = thread.peek()) thread.drop();
    if (report?.from !== from) return undefined;
    try {
      return adopt(report, thread.ring);
    } finally {
      thread.drop();
    }
  }

  stop(): void {
    if (this.thread.ring.session === this.session) this.thread.stop();
  }
}
