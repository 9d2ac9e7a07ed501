import type { FlowFile, Holding, ProcessorContext, Routes, Step } from '@headrace/sdk';
import type { Producer } from '../client/producer.ts';
import { JointCommit } from '../joint-commit.ts';
import { demarcatedMessages, tooLarge } from './demarcated-messages.ts';
import { Destinations } from './destinations.ts';
import { labelOf, type Message, type Messages } from './message.ts';
import { Outbox, Ticket } from './outbox.ts';
import type { PublishValues } from './publish-properties.ts';

type PublishRoutes = Routes<'success' | 'failure'>;
type Splitter = (flowFile: FlowFile) => Messages | undefined;

export type RecordMessages = typeof import('./record-messages.ts').recordMessages;

const COUNT_NAME = ['msg.count'];
const ONE = ['1'];
/** The messages of a FlowFile are held up to this size while the rest are checked. Beyond it, they are made twice. */
const LARGEST_HELD = 8 * 1024 * 1024;
const MESSAGE_WEIGHT = 100;

export class PublishStep implements Step<'success' | 'failure'> {
  private readonly values: PublishValues;
  private readonly context: ProcessorContext;
  private readonly split: Splitter;
  private readonly destinations: Destinations;
  private outbox: Outbox;
  /** For use without transactions. */
  private producer: Producer | undefined;

  constructor(values: PublishValues, context: ProcessorContext, recordMessages: RecordMessages | undefined) {
    this.values = values;
    this.context = context;
    this.destinations = new Destinations(values.client);
    this.outbox = this.newOutbox();
    this.split = (flowFile) => {
      if (recordMessages)
        return () => recordMessages(values, flowFile, labelOf(values, flowFile), () => context.newContent());
      const demarcator = values.demarcator?.(flowFile);
      if (!demarcator) return undefined;
      return () =>
        demarcatedMessages(flowFile.content, Buffer.from(demarcator), labelOf(values, flowFile), values.maxSize);
    };
  }

  async *batch(flowFiles: readonly FlowFile[], to: PublishRoutes): AsyncGenerator<void, void> {
    const { outbox } = this;
    if (outbox.isEmpty) this.destinations.expire();
    for (const flowFile of flowFiles) {
      const ticket = new Ticket(flowFile);
      let messages: Messages | undefined;
      try {
        messages = this.split(flowFile);
        if (messages) messages = yield* this.checked(messages);
        else {
          const message = this.whole(flowFile);
          const lookingUp = this.check(message);
          if (lookingUp) await lookingUp;
          outbox.add(ticket, message);
        }
      } catch (error) {
        if (outbox !== this.outbox) return;
        this.fail(to, flowFile, error);
        continue;
      }
      if (messages) yield* this.addAll(outbox, ticket, messages, to);
      outbox.close(ticket);
      if (outbox.isFull) yield* this.settle(outbox, to, () => outbox.isFull);
    }
  }

  holding(): Holding | undefined {
    return this.outbox.isEmpty ? undefined : { needs: 'flush' };
  }

  async *flush(to: PublishRoutes): AsyncGenerator<void, void> {
    const { outbox } = this;
    outbox.send();
    yield* this.settle(outbox, to, () => !outbox.isEmpty);
    outbox.producer = undefined;
  }

  reset(): void {
    if (!this.outbox.isEmpty) this.close();
    this.outbox = this.newOutbox();
  }

  close(): void {
    this.producer?.close();
    this.producer = undefined;
  }

  private newOutbox(): Outbox {
    const { client, isTransactional, idPrefix = '', acks } = this.values;
    const outbox: Outbox = new Outbox(this.values, this.destinations, () => {
      if (outbox !== this.outbox) throw new Error('The transaction has rolled back.');
      if (isTransactional)
        return JointCommit.of(this.context.transaction).producerFor(client, idPrefix, this.context.share.index);
      if (this.producer?.failure) this.close();
      return (this.producer ??= client.producer(acks === 'all'));
    });
    return outbox;
  }

  private whole(flowFile: FlowFile): Message {
    const isTombstone = flowFile.size === 0 && flowFile.attribute('kafka.tombstone') === 'true';
    return { label: labelOf(this.values, flowFile), value: isTombstone ? null : flowFile.content };
  }

  private check({ label, value }: Message): Promise<void> | undefined {
    const { maxSize } = this.values;
    if (value !== null && value.size > maxSize) throw tooLarge(maxSize);
    return this.destinations.get(label.topic) ? undefined : this.destinations.lookUp(label.topic);
  }

  /** Goes through all of a FlowFile's messages before any is sent, so that a bad FlowFile sends none. */
  private async *checked(messages: Messages): AsyncGenerator<void, Messages> {
    const held: (readonly Message[])[] = [];
    let weight = 0;
    for await (const some of messages()) {
      for (const message of some) {
        const lookingUp = this.check(message);
        if (lookingUp) await lookingUp;
        weight += MESSAGE_WEIGHT + (message.value?.weight ?? 0);
      }
      if (weight <= LARGEST_HELD) held.push(some);
      else yield;
    }
    return weight <= LARGEST_HELD ? () => held : messages;
  }

  private async *addAll(
    outbox: Outbox,
    ticket: Ticket,
    messages: Messages,
    to: PublishRoutes,
  ): AsyncGenerator<void, void> {
    for await (const some of messages()) {
      if (ticket.error) return;
      for (const message of some) outbox.add(ticket, message);
      if (outbox.isFull) yield* this.settle(outbox, to, () => outbox.isFull);
    }
  }

  private async *settle(outbox: Outbox, to: PublishRoutes, goesOn: () => boolean): AsyncGenerator<void, void> {
    const { context } = this;
    while (goesOn()) {
      const tickets = await outbox.answered();
      if (outbox !== this.outbox) return;
      if (this.values.isTransactional && outbox.producer?.failure) throw outbox.producer.failure;
      context.count('Messages Sent', this.route(tickets, to));
      yield;
    }
  }

  /** Returns the number of messages sent. */
  private route(tickets: readonly Ticket[], to: PublishRoutes): number {
    let sent = 0;
    for (const { flowFile, count, error } of tickets) {
      // Only an abort can take back the FlowFile's other messages.
      if (error && count > 1 && this.values.isTransactional) throw error;
      if (error) this.fail(to, flowFile, error);
      else {
        to.success(flowFile.withValues(COUNT_NAME, count === 1 ? ONE : [count]));
        sent += count;
      }
    }
    return sent;
  }

  private fail(to: PublishRoutes, flowFile: FlowFile, error: unknown): void {
    if (this.values.onFailure === 'Rollback') throw error;
    to.failure(flowFile, error);
  }
}
