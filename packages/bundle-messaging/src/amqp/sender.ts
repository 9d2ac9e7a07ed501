import { isDeepStrictEqual } from 'node:util';
import { DataLossError, type Content } from '@headrace/sdk';
import type { ConfirmChannel, Message, Options } from 'amqplib';
import type { Sender } from '../common/publish-step.ts';
import type { AmqpValues } from './amqp-properties.ts';
import { openConnection, type AmqpConnection } from './connection.ts';

export interface AmqpLabel {
  readonly exchange: string;
  readonly routingKey: string;
  readonly options: Options.Publish;
}

interface Unconfirmed extends AmqpLabel {
  readonly content: Buffer;
  isReturned: boolean;
}

interface Lane {
  readonly channel: ConfirmChannel;
  /** Why the broker closed it. */
  refusal?: Error;
}

/** The broker closed the channel over one of the messages under way, and did not say which. */
class Refusal extends Error {}

export class AmqpSender implements Sender<AmqpLabel> {
  private readonly connection: AmqpConnection;
  private readonly unconfirmed = new Set<Unconfirmed>();
  private lane: Promise<Lane> | undefined;
  private retries: Promise<unknown> = Promise.resolve();

  static async open(values: AmqpValues): Promise<AmqpSender> {
    return new AmqpSender(await openConnection(values));
  }

  private constructor(connection: AmqpConnection) {
    this.connection = connection;
  }

  get isOpen(): boolean {
    return !this.connection.loss;
  }

  async send(label: AmqpLabel, body: Content): Promise<void> {
    const message = { ...label, content: body.bytes(), isReturned: false };
    try {
      await this.attempt(message);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const alone = this.retries.then(() => this.attempt(message));
      this.retries = alone.catch(() => {});
      await alone;
    }
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  private async attempt(message: Unconfirmed): Promise<void> {
    const { exchange, routingKey, content, options } = message;
    let lane: Lane | undefined;
    try {
      const { channel } = (lane = await (this.lane ??= this.openLane()));
      this.unconfirmed.add(message);
      await new Promise<void>((resolve, reject) =>
        channel.publish(exchange, routingKey, content, options, (error: Error | null) =>
          error ? reject(error) : resolve(),
        ),
      );
    } catch (error) {
      if (this.connection.loss) throw this.connection.loss;
      const cause = lane?.refusal ?? error;
      throw new (lane?.refusal ? Refusal : Error)('The broker refuses the message', { cause });
    } finally {
      this.unconfirmed.delete(message);
    }
    if (message.isReturned)
      throw new DataLossError(`No queue is bound to the exchange "${exchange}" for the routing key "${routingKey}".`);
  }

  private async openLane(): Promise<Lane> {
    const lane: Lane = { channel: await this.connection.model.createConfirmChannel() };
    lane.channel.on('error', (error: Error) => {
      lane.refusal = error;
      this.lane = undefined;
    });
    // A return comes before the confirmation, and without its number. Equal messages are routed alike.
    lane.channel.on('return', ({ fields, content, properties }: Message) => {
      for (const message of this.unconfirmed) {
        message.isReturned ||=
          message.routingKey === fields.routingKey &&
          message.exchange === fields.exchange &&
          message.content.equals(content) &&
          isDeepStrictEqual({ ...message.options.headers }, { ...properties.headers });
      }
    });
    return lane;
  }
}
