import { describeError, type ProcessorContext, type Routes, type Step } from '@headrace/sdk';

/** How long a poll waits for messages that may be on their way, once its transaction has some. */
const LINGER = 100;

export interface Listener<Message> {
  arrived(message: Message): void;
  lost(cause: Error): void;
}

/** One connection's view of a queue or topic. */
export interface Subscription<Message> {
  /** How many messages the broker had at the start, if it tells. */
  readonly backlog?: number;
  /** Lets the broker send more. `waiting` messages have arrived, and are not yet in a transaction. */
  refill(waiting: number): void | Promise<void>;
  acknowledge(messages: readonly Message[]): void;
  close(unread: readonly Message[]): Promise<void>;
}

export interface Consumer<Message, Relationship extends string> {
  readonly batchSize: number;
  /** A drain ends when nothing has arrived for this long. */
  readonly patience: number;
  /** `window` is how many messages to fetch ahead. */
  subscribe(listener: Listener<Message>, window: number): Promise<Subscription<Message>>;
  /** Whether the broker sends it again on a new connection, unless it is acknowledged. */
  comesAgain(message: Message): boolean;
  /** Whether it was sent after the given time, and so ends a drain. */
  isNewerThan?(message: Message, time: number): boolean;
  route(messages: readonly Message[], to: Routes<Relationship>): void | Promise<void>;
  close?(): Promise<void>;
}

interface Link<Message> {
  subscription?: Subscription<Message>;
  loss?: Error;
}

interface Arrival<Message> {
  readonly message: Message;
  readonly link: Link<Message>;
}

/**
 * A source that a broker pushes to. After a rollback it offers the same messages again itself: handing them back would
 * count against their redelivery limit, and an outage downstream would send good messages to a dead-letter queue.
 */
export class ConsumeStep<Message, Relationship extends string> implements Step<Relationship> {
  private readonly consumer: Consumer<Message, Relationship>;
  private readonly context: ProcessorContext;
  private link: Link<Message> | undefined;
  private waiting: Arrival<Message>[] = [];
  private endWait: (() => void) | undefined;
  private isClosed = false;
  /** Of the current drain. */
  private startedAt = 0;
  private remaining = Infinity;

  constructor(consumer: Consumer<Message, Relationship>, context: ProcessorContext) {
    this.consumer = consumer;
    this.context = context;
  }

  async poll(to: Routes<Relationship>): Promise<void> {
    const { consumer, context } = this;
    const { transaction, mode } = context;
    const taken = transaction.local(this, () => this.enlist());
    const isContinuous = mode === 'continuous';
    const isFirst = taken.length === 0;
    if (isFirst && !isContinuous && (this.remaining <= 0 || mode === 'once')) this.startedAt = 0;
    if (!this.link || this.link.loss) await this.subscribe();
    if (this.startedAt === 0) [this.startedAt, this.remaining] = [Date.now(), Infinity];
    if (mode === 'drain' && this.remaining <= 0) return;
    await this.link!.subscription!.refill(this.waiting.length);

    if (!isContinuous) await this.gather(Math.min(consumer.batchSize, this.remaining));
    else if (!isFirst && this.waiting.length === 0) await this.wait(LINGER);
    transaction.signal.throwIfAborted();
    if (!isContinuous && this.link!.loss) throw this.link!.loss;

    const batch = this.waiting.splice(0, consumer.batchSize);
    const messages = batch.map(({ message }) => message);
    for (const arrival of batch) taken.push(arrival);
    if (!isContinuous) {
      // A broker may hold back more until this transaction has acknowledged what it has.
      const isOver = taken.length === 0 || messages.some((each) => consumer.isNewerThan?.(each, this.startedAt));
      this.remaining = isOver ? 0 : this.remaining - batch.length;
    }
    if (batch.length > 0) await consumer.route(messages, to);
  }

  hasMore(): boolean {
    return this.remaining > 0;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    const { link, waiting, consumer } = this;
    const fleeting = waiting.filter(({ message }) => !consumer.comesAgain(message)).length;
    if (fleeting > 0) this.context.log.warn(`Stopping with ${fleeting} unread messages that the broker does not keep.`);
    await link?.subscription?.close(waiting.filter((each) => each.link === link).map(({ message }) => message));
    await consumer.close?.();
  }

  private async subscribe(): Promise<void> {
    const { consumer, context } = this;
    const link: Link<Message> = {};
    const notify = (): void => {
      this.endWait?.();
      context.wake();
    };
    const drop = (cause: Error): void => {
      link.loss = cause;
      this.waiting = this.waiting.filter((arrival) => this.isOurs(arrival));
    };
    const listener: Listener<Message> = {
      arrived: (message) => {
        if (link.loss) return;
        this.waiting.push({ message, link });
        notify();
      },
      lost: (cause) => {
        if (link.loss || this.isClosed) return;
        drop(cause);
        if (link.subscription) context.log.warn(describeError(cause));
        notify();
      },
    };
    const { signal } = context.transaction;
    const window = context.mode === 'once' ? consumer.batchSize : Math.max(2 * consumer.batchSize, 200);
    try {
      link.subscription = await consumer.subscribe(listener, window);
      signal.throwIfAborted();
    } catch (error) {
      drop(error as Error);
      await link.subscription?.close([]);
      throw error;
    }
    this.link = link;
    [this.startedAt, this.remaining] = [Date.now(), link.subscription.backlog ?? Infinity];
  }

  /** Whether we must offer it, because the broker will not. */
  private isOurs({ message, link }: Arrival<Message>): boolean {
    return !link.loss || !this.consumer.comesAgain(message);
  }

  private enlist(): Arrival<Message>[] {
    const taken: Arrival<Message>[] = [];
    this.context.transaction.enlist({
      phase: 'acknowledge',
      commit: () => {
        const orphan = taken.find((arrival) => !this.isOurs(arrival));
        if (orphan) throw new Error('The broker will send these messages again', { cause: orphan.link.loss });
        const live = taken.splice(0).filter(({ link }) => !link.loss);
        live[0]?.link.subscription!.acknowledge(live.map(({ message }) => message));
      },
      rollback: () => {
        this.remaining += taken.length;
        this.waiting = taken.filter((arrival) => this.isOurs(arrival)).concat(this.waiting);
        this.endWait?.();
      },
    });
    return taken;
  }

  private async gather(count: number): Promise<void> {
    for (let before = -1; this.waiting.length > before && this.waiting.length < count && !this.link!.loss;) {
      before = this.waiting.length;
      await this.wait(before === 0 ? this.consumer.patience : LINGER);
    }
  }

  private wait(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        this.endWait = undefined;
        resolve();
      };
      // After a long stall, what has arrived meanwhile is read before the time counts as up.
      const timer = setTimeout(() => setImmediate(resolve), milliseconds);
      this.endWait = end;
    });
  }
}
