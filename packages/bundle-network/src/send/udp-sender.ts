import { createSocket, type Socket } from 'node:dgram';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { formatDataSize, type Content, type Logger } from '@headrace/sdk';
import type { SenderValues } from './properties.ts';
import type { Sender } from './sender-step.ts';

const LARGEST_DATAGRAM = 65_507;

export function asDatagram(content: Content): Content {
  if (content.size <= LARGEST_DATAGRAM) return content;
  throw new Error(`${formatDataSize(content.size)} do not fit in a datagram, which holds ${LARGEST_DATAGRAM} bytes.`);
}

export function udpSender({ host, port, idleTime }: SenderValues, log: Logger): Sender {
  let socket: Socket | undefined;
  let usedAt = 0;

  async function open(): Promise<Socket> {
    // Nothing tells us which address listens, and IPv4 is the likelier.
    const all = await lookup(host, { all: true });
    const { address, family } = all.find((each) => each.family === 4) ?? all[0]!;
    socket = createSocket(family === 4 ? 'udp4' : 'udp6');
    socket.connect(port, address);
    await once(socket, 'connect');
    return socket
      .once('error', (error) => log.warn(`${host}:${port} refuses datagrams: ${error.message}`))
      .on('error', () => {});
  }

  function close(): void {
    socket?.close();
    socket = undefined;
  }

  const sendOne = (through: Socket, message: Content): Promise<void> =>
    new Promise((resolve, reject) => through.send(message.bytes(), (error) => (error ? reject(error) : resolve())));

  return {
    groupSize: 64,
    async send(messages) {
      if (idleTime > 0 && performance.now() - usedAt > idleTime) close();
      usedAt = performance.now();
      try {
        const through = socket ?? (await open());
        await Promise.all(messages.map((message) => sendOne(through, message)));
      } catch (cause) {
        close();
        throw new Error(`Cannot send to ${host}:${port}`, { cause });
      }
    },
    close,
  };
}
