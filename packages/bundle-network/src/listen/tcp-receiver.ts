import { once } from 'node:events';
import { createServer, type Server, type Socket } from 'node:net';
import type { TLSSocket } from 'node:tls';
import { distinguishedName, plainAddress, type Logger } from '@headrace/sdk';
import { Framer } from './framer.ts';
import type { Inbox } from './inbox.ts';
import type { Sender } from './message.ts';
import { addressOf, delimiterBytes, type TcpValues } from './properties.ts';

const MOST_CONNECTIONS = 10_000;
const KEEP_ALIVE = { keepAlive: true, keepAliveInitialDelay: 60_000 };
/** On closing, what senders have already written is read for this long, up to this size. */
const GRACE = 1000;
const GRACE_BYTES = 16 * 1024 * 1024;

/** Undefined for one that shows an untrusted certificate, which the handshake lets through where one is only wanted. */
function senderOf(socket: Socket): Sender | undefined {
  const address = plainAddress(socket.remoteAddress ?? '');
  const certificate = (socket as Partial<TLSSocket>).getPeerX509Certificate?.();
  if (!certificate) return { address };
  if (!(socket as TLSSocket).authorized) return undefined;
  return { address, subject: distinguishedName(certificate.subject), issuer: distinguishedName(certificate.issuer) };
}

async function serverFor(
  { tls, clientAuth }: TcpValues,
  log: Logger,
  accept: (socket: Socket) => void,
): Promise<Server> {
  if (!tls) return createServer(KEEP_ALIVE, accept);
  if (!tls.options.key) throw new Error('The SSL Context Service needs a key store for a listener.');
  const clients = { requestCert: clientAuth !== 'NONE', rejectUnauthorized: clientAuth === 'REQUIRED' };
  return (await import('node:tls'))
    .createServer({ ...tls.options, ...clients, ...KEEP_ALIVE }, accept)
    .on('tlsClientError', (error, socket) => {
      log.warn(`A TLS handshake failed: ${error.message.trim()}`);
      socket.destroy();
    });
}

/** Fills the inbox, and reads nothing while it is full. Returns the function that stops it. */
export async function receiveTcp(
  values: TcpValues,
  port: number,
  inbox: Inbox,
  log: Logger,
): Promise<() => Promise<void>> {
  const delimiter = delimiterBytes(values);
  /** Those that are still in their handshake included. */
  const connections = new Set<Socket>();
  const senders = new Map<Socket, Promise<void>>();
  const paused = new Set<Socket>();
  let graceBytes: number | undefined;

  function pause(socket: Socket): void {
    paused.add(socket.pause().setTimeout(0));
  }

  function resume(): void {
    for (const socket of paused) socket.setTimeout(values.idleTimeout).resume();
    paused.clear();
  }

  function accept(socket: Socket): void {
    const sender = senderOf(socket);
    if (!sender) return void socket.destroy();
    const framer = new Framer(delimiter, values.maxSize, (bytes, fault) => inbox.add({ bytes, sender, fault }));
    socket
      .setTimeout(values.idleTimeout)
      .on('timeout', () => socket.destroy())
      .on('error', (error) => log.warn(`The connection from ${sender.address} broke: ${error.message}`))
      .on('data', (chunk: Buffer) => {
        framer.write(chunk);
        if (graceBytes === undefined ? inbox.isFull : (graceBytes -= chunk.length) < 0) pause(socket);
      })
      // A sender may answer our own closing in the middle of a message.
      .on('end', () => graceBytes === undefined && framer.end());
    const closed = new Promise<void>((resolve) =>
      socket.on('close', () => {
        framer.end('Its connection ended in the middle of it.');
        paused.delete(socket);
        senders.delete(socket);
        resolve();
      }),
    );
    senders.set(socket, closed);
    if (inbox.isFull) pause(socket);
  }

  const server = await serverFor(values, log, accept);
  server.maxConnections = MOST_CONNECTIONS;
  server.on('connection', (socket) => connections.add(socket.on('close', () => connections.delete(socket))));
  inbox.onRoom = resume;
  await once(server.listen({ host: addressOf(values.networkInterface), port, backlog: 4096 }), 'listening');
  server.on('error', (error) => log.error(`Accepting a connection failed: ${error.message}`));

  return async () => {
    server.close();
    graceBytes = GRACE_BYTES;
    resume();
    for (const socket of senders.keys()) socket.end();
    const cutOff = (): void => [...senders.keys(), ...connections].forEach((socket) => socket.destroy());
    const timer = setTimeout(cutOff, GRACE);
    await Promise.all(senders.values());
    clearTimeout(timer);
    cutOff();
  };
}
