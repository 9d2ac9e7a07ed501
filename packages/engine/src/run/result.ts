import { describeError, type FlowFile, type Logger } from '@headrace/sdk';
import { AbortedError, TransactionError, UsageError } from '../errors.ts';
import type { PassSettings } from './pass.ts';

export interface Output {
  readonly port: string;
  readonly flowFile: FlowFile;
}

export interface Ending {
  commit(): Promise<void>;
  rollback(failure: TransactionError): Promise<void>;
}

/**
 * A transaction whose data has gone through the flow. Read its output, then call `acknowledge` or `abort`; large content
 * cannot be read afterwards.
 */
export class TriggerResult implements Iterable<Output> {
  /** How many FlowFiles the sources and input ports brought in. */
  readonly read: number;
  private readonly byPort: ReadonlyMap<string, Iterable<FlowFile>>;
  private ending: Ending | undefined;

  constructor(read: number, byPort: ReadonlyMap<string, Iterable<FlowFile>>, ending: Ending) {
    this.read = read;
    this.byPort = byPort;
    this.ending = ending;
  }

  /** The output ports that got data. */
  get ports(): string[] {
    return [...this.byPort.keys()];
  }

  /** What reached one output port, or all of them. For millions, iterate over the result instead. */
  outputs(port?: string): FlowFile[] {
    return (port === undefined ? this.ports : [port]).flatMap((name) => [...(this.byPort.get(name) ?? [])]);
  }

  *[Symbol.iterator](): Generator<Output, void> {
    for (const [port, flowFiles] of this.byPort) for (const flowFile of flowFiles) yield { port, flowFile };
  }

  /** Commits: sinks, then state, then sources. If it rejects, what had not yet committed is rolled back. */
  async acknowledge(): Promise<void> {
    const { ending } = this;
    if (!ending) throw new UsageError('This transaction has already ended, so it cannot be acknowledged.');
    this.ending = undefined;
    await ending.commit();
  }

  /** Rolls back, so that the data is read again. It does nothing once the transaction has ended. */
  async abort(cause?: unknown): Promise<void> {
    const { ending } = this;
    this.ending = undefined;
    await ending?.rollback(new AbortedError(cause));
  }
}

export interface DeliverySettings extends PassSettings {
  /** Rolls back the current transaction and ends the loop. */
  readonly signal?: AbortSignal;
  readonly log: Logger;
  /** Must make the output safe, since the transaction is acknowledged when it returns. */
  readonly deliver: (result: TriggerResult) => void | Promise<void>;
}

export async function deliverAndAcknowledge(
  result: TriggerResult,
  deliver: DeliverySettings['deliver'],
): Promise<void> {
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
