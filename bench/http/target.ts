import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Target {
  readonly url: string;
  /** The bodies of the POST requests so far. */
  readonly bodies: string[];
  readonly stop: () => void;
}

/** A loopback server that takes any POST and answers a GET with its path, each after `latency` milliseconds. */
export async function startTarget(latency = 0): Promise<Target> {
  const bodies: string[] = [];
  const server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
    let body = '';
    const answer = (): void => void response.end(request.method === 'GET' ? `{"path":"${request.url}"}` : '');
    request.setEncoding('utf8').on('data', (chunk: string) => (body += chunk));
    request.on('end', () => {
      if (request.method === 'POST') bodies.push(body);
      if (latency > 0) setTimeout(answer, latency);
      else answer();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    bodies,
    stop: () => server.close().closeAllConnections(),
  };
}
