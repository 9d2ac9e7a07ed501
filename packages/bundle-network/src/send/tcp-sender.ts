import { setImmediate as nextTurn } from 'node:timers/promises';
import { CHUNK_SIZE, Content, type ProcessorContext } from '@headrace/sdk';
import type { SenderValues } from './properties.ts';
import type { Sender } from './sender-step.ts';
import { TcpConnection } from './tcp-connection.ts';

export function tcpSender(values: SenderValues, context: ProcessorContext): Sender {
  const { host, port, idleTime, connectionEach } = values;
  let current: TcpConnection | undefined;
  let idleTimer: NodeJS.Timeout | undefined;

  /** The connections that the transaction has written to. */
  function used(): Set<TcpConnection> {
    const { transaction } = context;
    return transaction.local(values, () => {
      const connections = new Set<TcpConnection>();
      transaction.enlist({
        phase: 'deliver',
        async commit() {
          try {
            for (const connection of connections) await connection.confirm(transaction.signal);
          } catch (cause) {
            throw new Error(`The connection to ${host}:${port} broke, so what was sent may be lost`, { cause });
          }
        },
      });
      return connections;
    });
  }

  async function write(content: Content, signal: AbortSignal): Promise<void> {
    // A receiver's closing is seen only once the event loop has turned.
    if (current) await nextTurn();
    if (current && !current.isUsable) await current.close();
    const connection = (current = current?.isUsable ? current : await TcpConnection.open(values, signal));
    for (const chunk of content.size <= 2 * CHUNK_SIZE ? [content.bytes()] : content.chunks()) {
      await connection.write(chunk, signal);
      context.progress();
    }
    if (!connectionEach) return void used().add(connection);
    await connection.close();
    await connection.confirm(signal);
  }

  return {
    groupSize: connectionEach ? 1 : Infinity,
    async send(messages) {
      clearTimeout(idleTimer);
      try {
        await write(Content.concat(messages), context.transaction.signal);
      } catch (cause) {
        await current?.close();
        throw new Error(`Cannot send to ${host}:${port}`, { cause });
      }
      if (idleTime > 0) idleTimer = setTimeout(() => void current?.close(), idleTime).unref();
    },
    close() {
      clearTimeout(idleTimer);
      return current?.close();
    },
  };
}
