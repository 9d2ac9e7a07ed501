import type { Content } from '@headrace/sdk';
import type { Delivery, EventContext, Sender as Link } from 'rhea';
import type { Sender } from '../common/publish-step.ts';
import type { ConnectionFactory } from './connection-factory.ts';
import { brokerError, JmsConnection } from './connection.ts';
import type { Destination } from './destination.ts';
import { encodeMessage, type JmsLabel } from './encode.ts';

const MOST_IDLE_LINKS = 256;

export class JmsSender implements Sender<JmsLabel> {
  private readonly connection: JmsConnection;
  private readonly links = new Map<string, Promise<Link>>();
  private readonly answers = new Map<Delivery, (error?: Error) => void>();
  private unanswered = 0;

  static async open(factory: ConnectionFactory): Promise<JmsSender> {
    return new JmsSender(await JmsConnection.open(factory));
  }

  private constructor(connection: JmsConnection) {
    this.connection = connection;
  }

  get isOpen(): boolean {
    return !this.connection.loss;
  }

  async send(label: JmsLabel, body: Content): Promise<void> {
    const { connection } = this;
    const encoded = encodeMessage(label, body, (destination) => connection.addressOf(destination));
    if (this.unanswered++ === 0 && this.links.size > MOST_IDLE_LINKS) this.closeLinks();
    try {
      const link = await this.linkTo(label.destination);
      await connection.guard<void>((resolve, reject) =>
        this.answers.set(link.send(encoded, undefined, 0), (error) => (error ? reject(error) : resolve())),
      );
    } finally {
      this.unanswered--;
    }
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  private linkTo(destination: Destination): Promise<Link> {
    const { connection, links } = this;
    const { name, isTopic } = destination;
    if (links.has(name)) return links.get(name)!;
    const opening = connection.guard<Link>((resolve, reject) => {
      const target = { address: connection.addressOf(destination), capabilities: [isTopic ? 'topic' : 'queue'] };
      const link = connection.amqp.open_sender({ target, snd_settle_mode: 0 });
      let wasOpen = false;
      link.once('sendable', () => ((wasOpen = true), resolve(link)));
      link.on('settled', ({ delivery }: EventContext) => this.settle(delivery!));
      link.on('sender_close', () => {
        if (links.get(name) !== opening) return;
        links.delete(name);
        const error = new Error(`Cannot send to "${name}"`, { cause: brokerError(link.error) });
        // Messages that are queued for a closed link would hold up those for all others.
        if (wasOpen) connection.fail(error);
        else reject(error);
      });
    });
    links.set(name, opening);
    return opening;
  }

  private settle(delivery: Delivery): void {
    const outcome = delivery.remote_state as { constructor: { composite_type?: string }; error?: unknown } | undefined;
    const isAccepted = outcome?.constructor.composite_type === 'accepted';
    this.answers.get(delivery)?.(
      isAccepted ? undefined : new Error('The broker refuses the message', { cause: brokerError(outcome?.error) }),
    );
    this.answers.delete(delivery);
  }

  private closeLinks(): void {
    for (const opening of this.links.values()) void opening.then((link) => link.close()).catch(() => {});
    this.links.clear();
  }
}
