import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type Server } from 'node:http';
import type { ServerHttp2Session } from 'node:http2';
import type { Socket } from 'node:net';
import type { TLSSocket } from 'node:tls';
import type { Logger, TlsContext } from '@headrace/sdk';
import type { Protocols } from '../client/properties.ts';
import { Caller } from './caller.ts';

export interface ServerSettings {
  /** Undefined is every address of this machine. */
  readonly host: string | undefined;
  readonly port: number;
  readonly tls: TlsContext | undefined;
  readonly protocols: Protocols;
  readonly clientCertificates: 'none' | 'wanted' | 'required';
  readonly maxHeaderSize: number;
}

export interface RunningServer {
  close(): Promise<void>;
}

const KEEP_ALIVE = 30_000;
/** A connection on which nothing moves for this long is dropped. It is longer than a transaction may stall. */
const SILENCE = 15 * 60_000;
/** On closing, answers that are on their way get this long. */
const GRACE = 2000;

export const clientCertificate = ({ socket }: IncomingMessage): ReturnType<TLSSocket['getPeerX509Certificate']> =>
  (socket as TLSSocket).authorized ? (socket as TLSSocket).getPeerX509Certificate() : undefined;

/** Where certificates are only wanted, the handshake lets a bad one through. */
function showsUntrustedCertificate({ socket }: IncomingMessage): boolean {
  const secured = socket as TLSSocket;
  return !secured.authorized && secured.getPeerX509Certificate() !== undefined;
}

export async function startServer(
  settings: ServerSettings,
  log: Logger,
  handle: (caller: Caller) => void,
): Promise<RunningServer> {
  const { host, port, tls, clientCertificates } = settings;
  const checksCertificates = tls !== undefined && clientCertificates === 'wanted';
  const server = await serverFor(settings, (request, response) => {
    const caller = new Caller(request, response);
    if (checksCertificates && showsUntrustedCertificate(request)) caller.refuse(403, 'The certificate is not trusted.');
    else handle(caller);
  });
  const sockets = new Set<Socket>();
  const sessions = new Set<ServerHttp2Session>();
  server.on('connection', (socket: Socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
  server.on('session', (session: ServerHttp2Session) =>
    sessions.add(session.on('close', () => sessions.delete(session))),
  );
  server.keepAliveTimeout = KEEP_ALIVE;
  server.setTimeout(SILENCE);
  await once(server.listen({ host, port, backlog: 4096 }), 'listening');
  server.on('error', (error) => log.error(`Accepting a connection failed: ${error.message}`));
  return {
    async close() {
      const closed = once(server.close(), 'close');
      for (const session of sessions) session.close();
      const timer = setTimeout(() => sockets.forEach((socket) => socket.destroy()), GRACE);
      await closed;
      clearTimeout(timer);
    },
  };
}

async function serverFor(
  { tls, protocols, clientCertificates, maxHeaderSize }: ServerSettings,
  listener: RequestListener,
): Promise<Server> {
  if (!tls) return createServer({ maxHeaderSize }, listener);
  if (!tls.options.key) throw new Error('The SSL Context Service has no key store, and a server needs one.');
  const options = {
    ...tls.options,
    maxHeaderSize,
    requestCert: clientCertificates !== 'none',
    rejectUnauthorized: clientCertificates === 'required',
  };
  if (protocols === 'HTTP_1_1') return (await import('node:https')).createServer(options, listener);
  const { createSecureServer } = await import('node:http2');
  const http2 = { ...options, allowHTTP1: protocols !== 'H2', settings: { maxHeaderListSize: maxHeaderSize } };
  // Its requests and responses are made to stand in for those of HTTP/1.
  return createSecureServer(http2, listener as never) as unknown as Server;
}
