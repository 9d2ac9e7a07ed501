// Writes and reads queues with the client library's own codec, so that ours is checked against another.
import { once } from 'node:events';
import rhea, { type Connection, type Message } from 'rhea';

const MARKER = 'end-of-queue';

async function connected<T>(port: number, work: (connection: Connection) => Promise<T>): Promise<T> {
  const container = rhea.create_container();
  const connection = container.connect({
    host: '127.0.0.1',
    port,
    username: 'anonymous',
    reconnect: false,
    session_buffer_size: 10_000,
  });
  connection.on('disconnected', () => {});
  const result = await work(connection);
  connection.close();
  await once(connection, 'connection_close');
  return result;
}

export const sendTo = (port: number, address: string, messages: readonly (string | Message)[]): Promise<void> =>
  connected(port, async (connection) => {
    const sender = connection.open_sender({ target: { address, capabilities: ['queue'] } });
    await once(sender, 'sendable');
    for (const message of messages)
      sender.send({ durable: true, ...(typeof message === 'string' ? { body: message } : message) });
    let accepted = 0;
    await new Promise((resolve) => sender.on('accepted', () => ++accepted === messages.length && resolve(0)));
  });

/** Empties the queue. */
export async function takeFrom(port: number, address: string): Promise<Message[]> {
  await sendTo(port, address, [{ body: MARKER, priority: 0 }]);
  return connected(port, (connection) => {
    const messages: Message[] = [];
    const receiver = connection.open_receiver({ source: { address, capabilities: ['queue'] } });
    return new Promise((resolve) =>
      receiver.on('message', ({ message }) =>
        message.body === MARKER ? setImmediate(resolve, messages) : messages.push(message),
      ),
    );
  });
}

export const textOf = ({ body }: Message): string => String(body.content ?? body);
