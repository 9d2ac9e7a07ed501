import type { JavaRegex } from '@headrace/java-compat';
import type { ProcessorContext, Step } from '@headrace/sdk';
import type { Consumer } from '../client/consumer.ts';
import type { MessageCursor } from '../client/message-cursor.ts';
import { JointCommit } from '../joint-commit.ts';
import type { ConsumeValues } from './consume-properties.ts';
import type { ConsumeRoutes, Packer } from './packer.ts';

/** The limits of a poll are checked after this many messages. */
const SLICE = 256;
const LONGEST_WAIT = 1000;

export class ConsumeStep implements Step<'success' | 'parse failure'> {
  private readonly values: ConsumeValues;
  private readonly topics: readonly string[] | JavaRegex;
  private readonly context: ProcessorContext;
  private readonly newPacker: (to: ConsumeRoutes) => Packer;
  private consumer: Consumer | undefined;
  private endWait: (() => void) | undefined;
  /** Of the current poll. */
  private count = 0;
  private size = 0;

  constructor(
    values: ConsumeValues,
    topics: readonly string[] | JavaRegex,
    context: ProcessorContext,
    newPacker: (to: ConsumeRoutes) => Packer,
  ) {
    this.values = values;
    this.topics = topics;
    this.context = context;
    this.newPacker = newPacker;
  }

  async *poll(to: ConsumeRoutes): AsyncGenerator<void, void> {
    const { transaction, mode } = this.context;
    const { maxTime, maxSize = Infinity, strategy, client } = this.values;
    const { signal } = transaction;
    const consumer = transaction.local(this, () => this.enlist());
    // A drain fails at its first rollback, so it keeps its partitions until its transaction ends.
    const mayRejoin = mode === 'continuous' || !consumer.hasRead;
    const slice = Math.min(SLICE, client.settings.maxPollRecords);
    const packer = this.newPacker(to);
    let closesAt = Infinity;
    this.count = this.size = 0;

    while (this.size < maxSize && Date.now() < closesAt && !(this.count > 0 && consumer.mustRejoin)) {
      signal.throwIfAborted();
      if (mayRejoin && this.count === 0) consumer.rejoinIfAsked();
      const cursor = consumer.next();
      if (cursor === undefined) {
        const expectsMore = mode === 'continuous' ? this.count > 0 && strategy !== 'FLOW_FILE' : consumer.isBehind;
        if (!expectsMore) break;
        await this.wait(Math.min(closesAt - Date.now(), LONGEST_WAIT));
        continue;
      }
      const before = this.count;
      for (let waiting; (waiting = this.pack(cursor, packer, before + slice)); signal.throwIfAborted()) await waiting;
      consumer.advance(cursor);
      this.context.count(`Records Received from ${cursor.topic}`, this.count - before);
      if (before === 0 && this.count > 0) closesAt = Date.now() + maxTime;
      yield;
      // With nothing routed since, this has the flow run now, so that a slow one is not handed more than it asked for.
      if (slice < SLICE) yield;
    }
    packer.finish();
  }

  hasMore(): boolean {
    return this.consumer?.isBehind ?? false;
  }

  async close(): Promise<void> {
    await this.consumer?.close();
  }

  /** Goes on until the poll has `limit` messages, or the cursor ends, or the packer must wait. */
  private pack(cursor: MessageCursor, packer: Packer, limit: number): void | Promise<void> {
    const { maxSize = Infinity } = this.values;
    while (this.count < limit && this.size < maxSize && cursor.next()) {
      this.count++;
      this.size += Math.max(cursor.keySize, 0) + Math.max(cursor.valueSize, 0);
      const waiting = packer.add(cursor);
      if (waiting !== undefined) return waiting;
    }
  }

  private enlist(): Consumer {
    const { context, topics } = this;
    const { transaction, mode } = context;
    const { client, groupId, reset, commits } = this.values;
    const onChange = (): void => {
      this.endWait?.();
      context.wake();
    };
    const consumer = (this.consumer ??= client.consumer(
      {
        groupId,
        topics,
        reset,
        commits,
        onChange,
        isContinuous: mode === 'continuous',
      },
      context.share,
    ));
    if (mode !== 'continuous' && !consumer.isBehind) consumer.measure();
    consumer.begin();
    JointCommit.of(transaction).readings.push({ consumer, leavesCommitToProducer: !commits });
    transaction.enlist({
      phase: 'acknowledge',
      async commit() {
        if (commits) await consumer.commit();
        // After a timeout, the rollback has come first.
        transaction.signal.throwIfAborted();
        consumer.settle();
      },
      rollback: () => consumer.rewind(),
    });
    return consumer;
  }

  private wait(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, milliseconds);
      this.endWait = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
