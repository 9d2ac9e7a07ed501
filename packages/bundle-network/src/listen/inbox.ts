import type { ProcessorContext } from '@headrace/sdk';
import { Backlog } from './backlog.ts';
import type { Message } from './message.ts';

const MOST_BYTES = 64 * 1024 * 1024;

const sizeOf = (messages: readonly Message[]): number => messages.reduce((sum, { bytes }) => sum + bytes.length, 0);

/** The messages of one listener, from their arrival until they are committed. */
export class Inbox {
  /** Called when a full inbox has room again. */
  onRoom: (() => void) | undefined;
  private readonly context: ProcessorContext;
  private readonly capacity: number;
  private readonly backlog: Backlog;
  private waiting: Message[];
  private bytes: number;
  /** How many of the oldest messages are in the backlog too. */
  private restored: number;

  constructor(context: ProcessorContext, capacity: number, endpoint: string) {
    this.context = context;
    this.capacity = capacity;
    this.backlog = new Backlog(context, endpoint);
    this.waiting = this.backlog.read();
    this.bytes = sizeOf(this.waiting);
    this.restored = this.waiting.length;
  }

  /** Those in a transaction do not count, or a merge could wait for more than can ever come. */
  get isFull(): boolean {
    return this.waiting.length >= this.capacity || this.bytes >= MOST_BYTES;
  }

  add(message: Message): void {
    this.bytes += message.bytes.length;
    // Once the other sockets have had their turn, so that what came together goes together.
    if (this.waiting.push(message) === 1) setImmediate(() => this.context.wake());
  }

  /** No more than a full inbox, so that one which is rolled back over and over does not grow. */
  take(): Message[] {
    let [count, bytes] = [0, 0];
    const most = Math.min(this.capacity, this.waiting.length);
    while (count < most && bytes < MOST_BYTES) bytes += this.waiting[count++]!.bytes.length;
    const messages = this.waiting.splice(0, count);
    if (count === 0) return messages;
    this.bytes -= bytes;
    this.taken().push(messages);
    if (this.waiting.length > 0) this.context.wake();
    if (!this.isFull) this.onRoom?.();
    return messages;
  }

  async close(): Promise<void> {
    if (this.waiting.length === 0) return;
    await this.backlog.write(this.waiting);
    this.context.log.info(`${this.waiting.length} message(s) are kept in ${this.backlog.path} for the next run.`);
  }

  private taken(): Message[][] {
    const { transaction } = this.context;
    return transaction.local(this, () => {
      const taken: Message[][] = [];
      transaction.enlist({
        phase: 'acknowledge',
        commit: () => {
          if (this.restored <= 0) return;
          this.restored -= taken.flat().length;
          if (this.restored <= 0) this.backlog.remove();
        },
        rollback: () => {
          this.waiting = [...taken, this.waiting].flat();
          this.bytes = sizeOf(this.waiting);
        },
      });
      return taken;
    });
  }
}
