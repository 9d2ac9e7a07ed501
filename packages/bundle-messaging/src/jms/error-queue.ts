import { Content, type Transaction } from '@headrace/sdk';
import type { ConnectionFactory } from './connection-factory.ts';
import { destinationOf } from './destination.ts';
import type { JmsSender } from './sender.ts';

/** Takes messages that cannot become FlowFiles, unchanged, when their transaction commits. */
export class ErrorQueue {
  private readonly factory: ConnectionFactory;
  private readonly name: string;
  private sender: JmsSender | undefined;

  constructor(factory: ConnectionFactory, name: string) {
    this.factory = { ...factory, clientId: undefined };
    this.name = name;
  }

  add(encoded: Buffer, transaction: Transaction): void {
    transaction.enlist({
      phase: 'deliver',
      commit: async () => {
        if (!this.sender?.isOpen) this.sender = await (await import('./sender.ts')).JmsSender.open(this.factory);
        await this.sender.send({ destination: destinationOf(this.name, 'QUEUE') }, Content.from(encoded));
      },
    });
  }

  async close(): Promise<void> {
    await this.sender?.close();
  }
}
