import type { Routes } from '@headrace/sdk';
import type { MessageCursor } from '../client/message-cursor.ts';

export type ConsumeRoutes = Routes<'success' | 'parse failure'>;

/** Turns the messages of one poll into FlowFiles. */
export interface Packer {
  /** The cursor stays where it is until any promise settles. */
  add(message: MessageCursor): void | Promise<void>;
  /** Routes what it still holds. */
  finish(): void;
}

/** The FlowFiles that are being filled, by partition and by kind of message. */
export class OpenBundles<Bundle> {
  private readonly partitions = new Map<string, Map<string, Bundle>>();
  private cursor: MessageCursor | undefined;
  private current = new Map<string, Bundle>();

  of(message: MessageCursor): Map<string, Bundle> {
    if (message === this.cursor) return this.current;
    const key = `${message.partition} ${message.topic}`;
    this.cursor = message;
    this.current = this.partitions.get(key) ?? new Map<string, Bundle>();
    this.partitions.set(key, this.current);
    return this.current;
  }

  all(): Bundle[] {
    return [...this.partitions.values()].flatMap((bundles) => [...bundles.values()]);
  }
}
