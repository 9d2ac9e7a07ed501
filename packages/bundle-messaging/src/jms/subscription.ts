import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import rhea, { type Delivery, type EventContext, type Receiver, type ReceiverOptions } from 'rhea';
import type { Listener, Subscription } from '../common/consume-step.ts';
import type { ConnectionFactory } from './connection-factory.ts';
import { brokerError, JmsConnection } from './connection.ts';
import type { Destination } from './destination.ts';
import { decodeMessage, type JmsMessage } from './decode.ts';

export interface Received {
  readonly delivery: Delivery;
  readonly encoded: Buffer;
  readonly decoded: JmsMessage | Error;
}

export interface Interest extends Destination {
  readonly selector: string | undefined;
  readonly isDurable: boolean;
  readonly isShared: boolean;
  readonly subscription: string | undefined;
}

/** As the AMQP JMS mapping has it, so that a Qpid JMS client names the same subscription. */
function linkFor(interest: Interest, connection: JmsConnection, hasClientId: boolean): ReceiverOptions {
  const { isTopic, isDurable, isShared, subscription, selector } = interest;
  const isGlobal = isShared && !hasClientId;
  const marks = [isGlobal && 'global', !isDurable && 'volatile'].filter(Boolean).join('-');
  return {
    name: isShared && marks ? `${subscription}|${marks}1` : isDurable ? subscription! : randomUUID(),
    credit_window: 0,
    autoaccept: false,
    source: {
      address: connection.addressOf(interest),
      capabilities: [isTopic ? 'topic' : 'queue', ...(isShared ? ['shared'] : []), ...(isGlobal ? ['global'] : [])],
      ...(isDurable ? { durable: 2, expiry_policy: 'never' } : { expiry_policy: 'link-detach' }),
      ...((isDurable || isShared) && { distribution_mode: 'copy' }),
      ...(selector && { filter: rhea.filter.selector(selector) }),
    },
  };
}

/** The client's decoder forgets types, and rounds long numbers. It leaves a message of another format as bytes. */
function keepEncoded({ session }: Receiver): void {
  type Transfer = { performative: { message_format: number } };
  const frames = session as unknown as { on_transfer(frame: Transfer): void };
  const handle = frames.on_transfer.bind(session);
  frames.on_transfer = (frame) => {
    frame.performative.message_format = 1;
    handle(frame);
  };
}

export async function subscribe(
  factory: ConnectionFactory,
  interest: Interest,
  listener: Listener<Received>,
  window: number,
): Promise<Subscription<Received>> {
  const connection = await JmsConnection.open(factory);
  let receiver: Receiver & { credit: number };
  try {
    if (interest.isShared && ![connection.amqp.offered_capabilities].flat().includes('SHARED-SUBS'))
      throw new Error('This broker has no shared subscriptions. On ActiveMQ, read the queue of a virtual topic.');
    receiver = connection.amqp.open_receiver(linkFor(interest, connection, !!factory.clientId)) as typeof receiver;
    keepEncoded(receiver);
    const selection = interest.selector ? ` where ${interest.selector}` : '';
    await connection.guard<void>((resolve, reject) => {
      // A refusal is a link without a source, followed by the reason.
      receiver.on('receiver_open', () => receiver.source?.address && resolve());
      receiver.on('receiver_close', () =>
        reject(new Error(`Cannot read "${interest.name}"${selection}`, { cause: brokerError(receiver.error) })),
      );
    });
  } catch (error) {
    await connection.close();
    throw error;
  }
  connection.onLoss((loss) => listener.lost(loss));
  receiver.on('receiver_close', () => connection.fail(brokerError(receiver.error)));
  receiver.on('message', ({ message, delivery }: EventContext) => {
    const encoded = message as unknown as Buffer;
    listener.arrived({ delivery: delivery!, encoded, decoded: decodeMessage(encoded) });
  });
  return {
    refill(waiting) {
      const room = window - waiting - receiver.credit;
      if (room >= window / 2 || waiting === 0) receiver.add_credit(room);
    },
    acknowledge(messages) {
      for (const { delivery } of messages) delivery.accept();
    },
    async close(unread) {
      // Within one tick, the client would merge a release into the acceptance before it.
      await nextTurn();
      if (!connection.loss) for (const { delivery } of unread) delivery.release();
      await nextTurn();
      // Closing the link would end a durable subscription; closing the connection does not.
      await connection.close();
    },
  };
}
