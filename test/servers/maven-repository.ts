import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createTlsServer, type ServerOptions } from 'node:https';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface MavenRepository {
  readonly url: string;
  /** By path, without the first slash. */
  readonly files: Map<string, Buffer>;
  readonly requests: IncomingMessage[];
  /** Sees each request first, and returns true if it has dealt with it. */
  intercept?: (request: IncomingMessage, response: ServerResponse) => unknown;
  /** Adds a file with its SHA-1. */
  put(path: string, content: Buffer | string): void;
}

/** A web server that keeps what is put, and knows nothing of Maven. It runs until the test ends. */
export async function startMavenRepository(tls?: ServerOptions): Promise<MavenRepository> {
  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    repository.requests.push(request);
    if (await repository.intercept?.(request, response)) return;
    const path = new URL(request.url!, repository.url).pathname.slice(1);
    if (request.method === 'PUT') repository.files.set(path, await buffer(request));
    const file = repository.files.get(path);
    response.writeHead(file ? 200 : 404).end(request.method === 'GET' ? file : undefined);
  }
  const server = tls ? createTlsServer(tls) : createServer();
  server.on('request', (request: IncomingMessage, response: ServerResponse) => void handle(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const repository: MavenRepository = {
    url: `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`,
    files: new Map(),
    requests: [],
    put(path, content) {
      repository.files.set(path, Buffer.from(content));
      repository.files.set(`${path}.sha1`, Buffer.from(createHash('sha1').update(content).digest('hex')));
    },
  };
  return repository;
}
