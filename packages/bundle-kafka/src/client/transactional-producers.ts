import { randomUUID } from 'node:crypto';
import { formatDuration } from '@headrace/sdk';
import { Producer } from './producer.ts';
import type { ClientSettings } from './settings.ts';

/** After `kill -9`, readers of committed messages wait this long, so it grows only for flows that need it. */
const FIRST_TIMEOUT = 60_000;
/** What a broker allows unless it is told otherwise. */
const LONGEST_TIMEOUT = 900_000;

interface Slot {
  /** How the ids start of the producers that can stand in for each other. */
  readonly stem: string;
  producer: Producer;
  isLent: boolean;
}

/** Lends each flow transaction a producer of its own, since parts of a flow may run side by side. */
export class TransactionalProducers {
  private readonly settings: ClientSettings;
  private readonly slots: Slot[] = [];

  constructor(settings: ClientSettings) {
    this.settings = settings;
  }

  /** `copy` keeps apart the fixed ids of copies of a flow, which may run in other threads. */
  borrow(prefix: string, copy: number): Producer {
    const { transactionalId, transactionTimeout = FIRST_TIMEOUT } = this.settings;
    const stem = transactionalId ? `${prefix}${transactionalId}-${copy}-` : prefix;
    const alike = this.slots.filter((slot) => slot.stem === stem);
    let slot = alike.find(({ isLent }) => !isLent);
    if (!slot) {
      const producer = this.create(stem + (transactionalId ? alike.length : randomUUID()), transactionTimeout);
      this.slots.push((slot = { stem, producer, isLent: false }));
    }
    slot.isLent = true;
    return slot.producer;
  }

  giveBack(producer: Producer): void {
    this.slotOf(producer).isLent = false;
  }

  /** A successor under the same id aborts the transaction, whatever state it is in, and shuts out late requests. */
  async abort(producer: Producer): Promise<void> {
    const { log, transactionTimeout } = this.settings;
    const { id, timeout } = producer.options.transaction!;
    const hasTimedOut = Date.now() - (producer.beganAt ?? Infinity) >= timeout;
    if (hasTimedOut)
      log.warn(
        `The Kafka transaction was open for more than ${formatDuration(timeout)}. Raise transaction.timeout.ms.`,
      );
    const grows = hasTimedOut && transactionTimeout === undefined;
    const successor = this.create(id, grows ? Math.min(timeout * 4, LONGEST_TIMEOUT) : timeout);
    producer.close();
    Object.assign(this.slotOf(producer), { producer: successor, isLent: false });
    if (producer.beganAt !== undefined) await successor.identify();
  }

  close(): void {
    for (const { producer } of this.slots) producer.close();
  }

  private slotOf(producer: Producer): Slot {
    return this.slots.find((slot) => slot.producer === producer)!;
  }

  private create(id: string, timeout: number): Producer {
    return new Producer(this.settings, { waitsForReplicas: true, transaction: { id, timeout } });
  }
}
