import type { FlowFile } from '@headrace/sdk';
import { BatchBuilder, RECORD_OVERHEAD, type Sender } from '../client/batch-builder.ts';
import type { Producer } from '../client/producer.ts';
import type { Destination, Destinations } from './destinations.ts';
import type { Message } from './message.ts';
import { murmur2 } from './murmur2.ts';
import { PARTITIONER, type PublishValues } from './publish-properties.ts';

/** With its header, a batch stays under the megabyte that a broker takes by default. */
const WAVE_SIZE = 1000 * 1000;
const WAVES_UNDER_WAY = 4;
const SMALLEST_BATCH = 4096;

/** One FlowFile whose messages are on their way. */
export class Ticket implements Sender {
  declare readonly flowFile: FlowFile;
  declare count: number;
  declare error: unknown;

  constructor(flowFile: FlowFile) {
    this.flowFile = flowFile;
    this.count = 0;
    this.error = undefined;
  }

  fail(cause: unknown): void {
    this.error ??= cause;
  }
}

interface Wave {
  /** Those whose last message is in this wave or before it. */
  readonly tickets: readonly Ticket[];
  readonly answered: Promise<unknown>;
}

/** Gathers messages into waves of one batch for each partition, and keeps a few waves under way. */
export class Outbox {
  /** Taken when the first message leaves. */
  producer: Producer | undefined;
  private readonly values: PublishValues;
  private readonly destinations: Destinations;
  private readonly findProducer: () => Producer;
  private readonly takesTurns: boolean;
  private readonly waves: Wave[] = [];
  private readonly open = new Map<Destination, (BatchBuilder | undefined)[]>();
  private tickets: Ticket[] = [];
  private size = 0;
  private batchSize = SMALLEST_BATCH;

  constructor(values: PublishValues, destinations: Destinations, findProducer: () => Producer) {
    this.values = values;
    this.destinations = destinations;
    this.findProducer = findProducer;
    this.takesTurns = values.partitioner === PARTITIONER.roundRobin;
  }

  get isEmpty(): boolean {
    return this.waves.length === 0 && this.tickets.length === 0;
  }

  get isFull(): boolean {
    return this.waves.length >= WAVES_UNDER_WAY;
  }

  /** Its topic has been looked up. */
  add(ticket: Ticket, { label, value }: Message): void {
    const { topic, key, headers, hash } = label;
    const size = RECORD_OVERHEAD + (key?.length ?? 0) + (value?.size ?? 0) + headers.length;
    if (this.size + size > WAVE_SIZE) this.send();
    const destination = this.destinations.get(topic)!;
    let pick: number;
    if (hash !== undefined) pick = Math.abs(hash);
    else if (this.takesTurns) pick = destination.turn++;
    else pick = key === null ? destination.turn : murmur2(key);
    const partition = pick % destination.partitions;

    let batches = this.open.get(destination);
    if (batches === undefined) this.open.set(destination, (batches = []));
    batches[partition] ??= new BatchBuilder(topic, partition, this.values.compression, this.batchSize);
    batches[partition].add(ticket, key, value, headers);
    ticket.count++;
    this.size += size;
  }

  /** The ticket gets no more messages. */
  close(ticket: Ticket): void {
    this.tickets.push(ticket);
  }

  send(): void {
    const batches = [...this.open.values()].flat().filter((batch) => batch !== undefined);
    if (batches.length === 0 && this.tickets.length === 0) return;
    const answered = Promise.all(batches.map((batch) => (this.producer ??= this.findProducer()).send(batch)));
    this.waves.push({ tickets: this.tickets, answered });
    if (!this.takesTurns) for (const destination of this.open.keys()) destination.turn++;
    this.batchSize = Math.max(SMALLEST_BATCH, Math.ceil(this.size / Math.max(batches.length, 1)));
    this.open.clear();
    this.tickets = [];
    this.size = 0;
  }

  /** Waits for the oldest wave, and returns the FlowFiles that it completes. */
  async answered(): Promise<readonly Ticket[]> {
    const { tickets, answered } = this.waves.shift()!;
    await answered;
    return tickets;
  }
}
