import { randomUUID } from 'node:crypto';
import type { ConsumeMessage } from 'amqplib';
import type { Listener, Subscription } from '../common/consume-step.ts';
import type { AmqpValues } from './amqp-properties.ts';
import { openConnection } from './connection.ts';

const LARGEST_PREFETCH = 65_535;

export async function subscribe(
  values: AmqpValues & { readonly queue: string; readonly prefetch: number },
  listener: Listener<ConsumeMessage>,
  window: number,
): Promise<Subscription<ConsumeMessage>> {
  const { queue } = values;
  const prefetch = Math.min(values.prefetch || window, LARGEST_PREFETCH);
  const connection = await openConnection(values, (loss) => listener.lost(loss));
  const fail = (cause: Error): void => {
    listener.lost(cause);
    void connection.close();
  };
  try {
    const channel = await connection.model.createChannel();
    channel.on('error', fail);
    /** Of the current consumer. */
    let [tag, unacknowledged] = ['', 0];
    const consume = async (): Promise<void> => {
      [tag, unacknowledged] = [randomUUID(), 0];
      const onMessage = (message: ConsumeMessage | null): void => {
        if (!message) return fail(new Error(`The broker has ended the subscription to "${queue}".`));
        unacknowledged++;
        listener.arrived(message);
      };
      await channel.consume(queue, onMessage, { consumerTag: tag });
    };
    const { messageCount } = await channel.checkQueue(queue);
    await channel.prefetch(prefetch);
    await consume();
    return {
      backlog: messageCount,
      async refill(waiting) {
        if (waiting > 0 || unacknowledged < prefetch || values.prefetch > 0) return;
        // One transaction holds all that this consumer may have, and a merge wants more. A new one has a new allowance.
        await channel.cancel(tag);
        await consume();
      },
      acknowledge(messages) {
        unacknowledged -= messages.filter(({ fields }) => fields.consumerTag === tag).length;
        channel.ack(messages.at(-1)!, true);
      },
      close: () => connection.close(channel),
    };
  } catch (cause) {
    await connection.close();
    throw new Error(`Cannot read the queue "${queue}"`, { cause });
  }
}
