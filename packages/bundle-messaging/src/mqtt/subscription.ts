import type { IPublishPacket, ISubscription } from 'mqtt-packet';
import type { Listener, Subscription } from '../common/consume-step.ts';
import { MqttConnection, type Handler } from './connection.ts';
import type { MqttValues } from './mqtt-properties.ts';
import { isFailure, reasonText } from './reasons.ts';

export interface Interest {
  readonly clientId: string;
  readonly filter: ISubscription;
  readonly batchSize: number;
}

export async function subscribe(
  values: MqttValues & { readonly maxQueueSize: number },
  { clientId, filter, batchSize }: Interest,
  listener: Listener<IPublishPacket>,
): Promise<Subscription<IPublishPacket>> {
  const { maxQueueSize } = values;
  let waiting = 0;
  let answer: ((refusal?: Error) => void) | undefined;
  const handler: Handler = {
    packet(packet, from) {
      if (packet.cmd === 'publish') {
        listener.arrived(packet);
        if (++waiting >= maxQueueSize && !answer) from.setPaused(true);
      } else if (packet.cmd === 'pubrel') {
        from.write({ cmd: 'pubcomp', messageId: packet.messageId });
      } else if (packet.cmd === 'suback') {
        const [code] = packet.granted as number[];
        answer?.(isFailure(code) ? new Error(`Cannot subscribe to "${filter.topic}". ${reasonText(code)}`) : undefined);
      }
    },
    lost(loss) {
      answer?.(loss);
      listener.lost(loss);
    },
  };
  const session = { clientId, resumes: values.isClean === 'false', receiveMaximum: Math.min(maxQueueSize, 65_535) };
  const connection = await MqttConnection.open(values, session, handler);
  const refusal =
    connection.loss ??
    (await new Promise<Error | undefined>((resolve) => {
      answer = resolve;
      connection.setPaused(false);
      connection.write({ cmd: 'subscribe', messageId: 1, subscriptions: [filter] });
    }));
  answer = undefined;
  if (refusal) {
    await connection.close();
    throw refusal;
  }
  return {
    refill(count) {
      // The poll that calls this takes a batch.
      waiting = Math.max(count - batchSize, 0);
      connection.setPaused(waiting >= maxQueueSize);
    },
    acknowledge(messages) {
      for (const { qos, messageId } of messages)
        if (qos > 0) connection.write({ cmd: qos === 1 ? 'puback' : 'pubrec', messageId });
    },
    close: () => connection.close(),
  };
}
