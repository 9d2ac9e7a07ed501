import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { onTestFinished, vi } from 'vitest';

export const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

export function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'headrace-network-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A loopback server that keeps the text of each connection, unless `accept` takes it over. */
export async function tcpReceiver({ tls, accept }: { tls?: object; accept?: (socket: Socket) => unknown } = {}) {
  const texts: string[] = [];
  const sockets: Socket[] = [];
  const keep = (socket: Socket) => {
    const index = sockets.push(socket.on('error', () => {})) - 1;
    texts[index] = '';
    if (!accept?.(socket)) socket.setEncoding('utf8').on('data', (text) => (texts[index] += text));
  };
  const server = tls ? createTlsServer(tls, keep) : createServer(keep);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void (server.close(), sockets.forEach((socket) => socket.destroy())));
  return { texts, sockets, target: { Hostname: '127.0.0.1', Port: `${server.address().port}` } };
}

export async function udpPeer() {
  const socket = createSocket('udp4');
  const texts: string[] = [];
  await once(socket.on('message', (bytes) => texts.push(bytes.toString())).bind(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void socket.close());
  const send = (port: number, data: string | Uint8Array) =>
    new Promise((done) => socket.send(data, port, '127.0.0.1', done));
  return { texts, send, target: { Hostname: '127.0.0.1', Port: `${socket.address().port}` } };
}
