import { randomUUID } from 'node:crypto';
import { formatDuration } from '@headrace/sdk';
import { Producer } from './producer.ts';
import type { ClientSettings } from './settings.ts';

/** After `kill -9`, readers of committed messages wait this long, so it grows only for flows that need it. */
const FIRST_TIMEOUT = 60_000;
/** What a broker allows unless it is told otherwise. */
const LONGEST_TIMEOUT = 900_000;

/** Lends each flow transaction a producer of its own, since parts of a flow may run side by side. */
export class TransactionalProducers {
  private readonly settings: ClientSettings;
  private readonly idle = new Map<Producer, string>();
  private readonly lent = new Map<Producer, string>();
  private made = 0;

  constructor(settings: ClientSettings) {
    this.settings = settings;
  }

  borrow(prefix: string): Producer {
    const { transactionalId, transactionTimeout = FIRST_TIMEOUT } = this.settings;
    const producer =
      [...this.idle].find(([, own]) => own === prefix)?.[0] ??
      this.create(prefix + (transactionalId ? `${transactionalId}-${this.made++}` : randomUUID()), transactionTimeout);
    this.idle.delete(producer);
    this.lent.set(producer, prefix);
    return producer;
  }

  giveBack(producer: Producer): void {
    this.idle.set(producer, this.lent.get(producer)!);
    this.lent.delete(producer);
  }

  /** A successor under the same id aborts the transaction, whatever state it is in, and shuts out late requests. */
  async abort(producer: Producer): Promise<void> {
    const { id, timeout } = producer.options.transaction!;
    const hasTimedOut = Date.now() - (producer.beganAt ?? Infinity) >= timeout;
    if (hasTimedOut)
      this.settings.log.warn(
        `The Kafka transaction was open for more than ${formatDuration(timeout)}. Raise transaction.timeout.ms in the connection service.`,
      );
    const grows = hasTimedOut && this.settings.transactionTimeout === undefined;
    const successor = this.create(id, grows ? Math.min(timeout * 4, LONGEST_TIMEOUT) : timeout);
    producer.close();
    this.idle.set(successor, this.lent.get(producer)!);
    this.lent.delete(producer);
    if (producer.beganAt !== undefined) await successor.identify();
  }

  close(): void {
    for (const producer of [...this.idle.keys(), ...this.lent.keys()]) producer.close();
  }

  private create(id: string, timeout: number): Producer {
    return new Producer(this.settings, { waitsForReplicas: true, transaction: { id, timeout } });
  }
}
