import { randomInt } from 'node:crypto';
import { excerpt } from '@headrace/records';
import type { KafkaClient } from '../client/kafka-client.ts';

/** After this, a topic is asked again whether it has more partitions. */
const MAX_AGE = 60_000;
const FAILURE_AGE = 250;

export interface Destination {
  readonly partitions: number;
  readonly seenAt: number;
  /** The partition whose turn it is, for messages that may go to any. */
  turn: number;
}

/** The topics that a publisher has looked up. */
export class Destinations {
  private readonly client: KafkaClient;
  private readonly known = new Map<string, Destination>();
  /** Kept for a while, so that a thousand FlowFiles for a missing topic do not each wait for it. */
  private readonly failures = new Map<string, { readonly error: unknown; readonly seenAt: number }>();

  constructor(client: KafkaClient) {
    this.client = client;
  }

  get(topic: string): Destination | undefined {
    return this.known.get(topic);
  }

  async lookUp(topic: string): Promise<void> {
    if (!/^[\w.-]{1,249}$/.test(topic)) throw new Error(`${excerpt(topic)} is not a valid topic name.`);
    if (this.failures.has(topic)) throw this.failures.get(topic)!.error;
    const partitions = await this.client.partitionCount(topic).catch((error: unknown) => {
      this.failures.set(topic, { error, seenAt: Date.now() });
      throw error;
    });
    this.known.set(topic, { partitions, seenAt: Date.now(), turn: randomInt(partitions) });
  }

  /** Call it while no message is under way, so that a key does not change partitions between two that are. */
  expire(): void {
    for (const [topic, { seenAt }] of this.failures) if (Date.now() - seenAt > FAILURE_AGE) this.failures.delete(topic);
    for (const [topic, { seenAt }] of this.known) if (Date.now() - seenAt > MAX_AGE) this.known.delete(topic);
  }
}
