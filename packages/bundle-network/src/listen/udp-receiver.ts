import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { plainAddress, type ProcessorContext } from '@headrace/sdk';
import type { Inbox } from './inbox.ts';
import { addressOf, type ListenerValues } from './properties.ts';

const WARNING_INTERVAL = 10_000;

export interface UdpValues extends ListenerValues {
  readonly senderHost?: string | undefined;
  readonly senderPort?: number | undefined;
}

/** To listen on every address of both families, where the machine has both. */
const hasIPv6 = (): boolean =>
  Object.values(networkInterfaces()).some((all) => all?.some(({ family }) => family === 'IPv6'));

/** Fills the inbox, and counts what does not fit. Returns the function that stops it. */
export async function receiveUdp(
  { networkInterface, socketBuffer, senderHost, senderPort }: UdpValues,
  port: number,
  inbox: Inbox,
  context: ProcessorContext,
): Promise<() => Promise<void>> {
  const address = addressOf(networkInterface);
  const known = address ?? senderHost;
  const socket = createSocket((known ? isIPv6(known) : hasIPv6()) ? 'udp6' : 'udp4');
  let warnedAt = -Infinity;
  try {
    await once(socket.bind(port, address), 'listening');
    socket.setRecvBufferSize(socketBuffer);
    if (senderHost && senderPort) {
      socket.connect(senderPort, senderHost);
      await once(socket, 'connect');
    }
  } catch (error) {
    socket.close();
    throw error;
  }
  socket.on('error', (error) => context.log.error(`Receiving a datagram failed: ${error.message}`));
  socket.on('message', (bytes, from) => {
    if (!inbox.isFull) return inbox.add({ bytes, sender: { address: plainAddress(from.address), port: from.port } });
    context.count('Datagrams Dropped');
    if (performance.now() - warnedAt < WARNING_INTERVAL) return;
    warnedAt = performance.now();
    context.log.warn('Dropping datagrams, as the queue is full. Raise Max Size of Message Queue, or use TCP.');
  });
  return async () => void (await once(socket.close(), 'close'));
}
