import { setTimeout as sleep } from 'node:timers/promises';
import { AbortedError, TransactionError } from '../errors.ts';
import type { ParkingLot } from '../storage/parked.ts';
import type { Part } from './part.ts';
import type { Arrival, Pass } from './pass.ts';
import { deliverAndAcknowledge, type DeliverySettings } from './result.ts';
import type { Source } from './source.ts';

/** When this many from all over a larger batch fail alone, and none passes, the data is not to blame. */
const PROBES = 8;
const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 5000;

export interface DeadLetters {
  readonly lot: ParkingLot;
  /** How often a FlowFile is tried alone before it is set aside. */
  readonly maxAttempts: number;
}

/** Whether other data could have passed where this failed. */
export const mayBePoison = (error: unknown): error is TransactionError =>
  error instanceof TransactionError && !(error instanceof AbortedError) && error.code !== 'output-failed';

/**
 * Takes one batch from the sources and delivers it in halves, each in a transaction of its own, until what fails is
 * alone. The sources are acknowledged once all of it is delivered or set aside. Returns the size of the batch.
 */
export async function siftBatch(
  part: Part,
  settings: DeliverySettings,
  sources: readonly Source[],
  { lot, maxAttempts }: DeadLetters,
): Promise<number> {
  let batch: readonly Arrival[] = [];
  const result = await part.transact(settings, settings.signal, async (pass) => {
    batch = await pass.withhold(sources);
    const sieve = new Sieve(part, pass, settings);
    await sieve.sift(batch);
    await sieve.retry(maxAttempts - 1);
    for (const [{ node, relationship, flowFile }, { message: reason }] of sieve.failing) {
      const { id, name } = node.vertex;
      lot.park(pass.transaction, flowFile, { at: id, relationship, component: name, reason });
      settings.log.error(`Setting "${flowFile.attribute('filename')}" aside in ${lot.directory}. ${reason}`);
      pass.meter(flowFile);
      pass.setAside++;
    }
  });
  await result.acknowledge();
  return batch.length;
}

class Sieve {
  readonly failing = new Map<Arrival, TransactionError>();
  private readonly part: Part;
  private readonly outer: Pass;
  private readonly settings: DeliverySettings;

  constructor(part: Part, outer: Pass, settings: DeliverySettings) {
    this.part = part;
    this.outer = outer;
    this.settings = settings;
  }

  async sift(batch: readonly Arrival[]): Promise<void> {
    if (batch.length <= PROBES) return this.halve(batch);
    const probes = new Set(
      Array.from({ length: PROBES }, (_, index) => batch[Math.floor((index * (batch.length - 1)) / (PROBES - 1))]!),
    );
    for (const probe of probes) {
      await this.halve([probe]);
      if (!this.failing.has(probe))
        return this.halve(batch.filter((other) => other !== probe && !this.failing.has(other)));
    }
    this.settings.log.warn(`${PROBES} FlowFiles each failed alone. That looks like an outage, so none is set aside.`);
    throw [...this.failing.values()][0]!;
  }

  async retry(rounds: number): Promise<void> {
    for (let round = 0; round < rounds && this.failing.size > 0; round++) {
      await this.outer.transaction.guard(sleep(Math.min(FIRST_PAUSE * 2 ** round, LONGEST_PAUSE)));
      for (const arrival of this.failing.keys()) await this.halve([arrival]);
    }
  }

  private async halve(arrivals: readonly Arrival[]): Promise<void> {
    const [first, second] = arrivals;
    if (!first) return;
    try {
      await this.deliver(arrivals);
      this.failing.delete(first);
    } catch (error) {
      if (!mayBePoison(error)) throw error;
      if (!second) return void this.failing.set(first, error);
      await this.halve(arrivals.slice(0, arrivals.length >> 1));
      await this.halve(arrivals.slice(arrivals.length >> 1));
    }
  }

  private async deliver(arrivals: readonly Arrival[]): Promise<void> {
    const { part, outer, settings } = this;
    if (outer.transaction.failure) throw new AbortedError(outer.transaction.failure);
    const inner = { ...settings, thresholds: { flowFiles: 0 }, within: outer };
    const result = await part.transact(inner, settings.signal, async (pass) => {
      for (const [node, own] of groupByNode(arrivals)) {
        await part.scheduler.perform(pass.transaction, node, function* () {
          for (const { relationship, flowFile, cause } of own) yield node.routes[relationship]!(flowFile, cause);
        });
      }
      await pass.run([]);
    });
    await deliverAndAcknowledge(result, settings.deliver);
  }
}

const groupByNode = (arrivals: readonly Arrival[]): [Arrival['node'], Arrival[]][] =>
  [...new Set(arrivals.map(({ node }) => node))].map((node) => [node, arrivals.filter((one) => one.node === node)]);
