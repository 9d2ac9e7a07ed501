// A stand-in for the Site-to-Site API of a NiFi. What the input port "in" takes comes out of the output port "out".
// It keeps each transfer's bytes as they came, so one client's writing of the format meets the other's reading.
import { randomUUID } from 'node:crypto';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { crc32, inflateSync } from 'node:zlib';

export interface SiteToSite {
  readonly listener: RequestListener;
  /** The confirmed transfers that nobody has taken. */
  readonly queue: Buffer[];
  readonly faults: { httpDisabled?: boolean; isFull?: boolean; damagesData?: boolean };
  /** Ports on the loopback address that it names as further nodes. */
  readonly otherNodes: number[];
}

const HANDSHAKE = {
  'x-nifi-site-to-site-protocol-version': '1',
  'x-nifi-site-to-site-server-transaction-ttl': '30',
  'x-location-uri-intent': 'transaction-url',
};

function checksumOf(bytes: Buffer, { headers }: IncomingMessage): string {
  if (headers['x-nifi-site-to-site-use-compression'] !== 'true') return String(crc32(bytes));
  let checksum = 0;
  for (let at = 0; at < bytes.length; at += 13 + bytes.readUInt32BE(at + 8)) {
    checksum = crc32(inflateSync(bytes.subarray(at + 12, at + 12 + bytes.readUInt32BE(at + 8))), checksum);
  }
  return String(checksum);
}

export function siteToSite(): SiteToSite {
  const site: SiteToSite = {
    queue: [],
    faults: {},
    otherNodes: [],
    listener: (...exchange) => void answer(...exchange),
  };
  const held = new Map<string, Buffer | undefined>();

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const body = await buffer(request);
    const secure = 'encrypted' in request.socket;
    const url = new URL(request.url!, `${secure ? 'https' : 'http'}://${request.headers.host}`);
    const reply = (status: number, content: string | Buffer, more = {}): unknown =>
      response.writeHead(status, { ...HANDSHAKE, ...more }).end(content);
    const json = (status: number, value: object, more = {}): unknown =>
      reply(status, JSON.stringify(value), { 'Content-Type': 'application/json', ...more });
    const port = request.socket.localPort!;

    if (url.pathname === '/nifi-api/site-to-site') {
      const ports = (name: string): object[] => [{ id: `${name}-id`, name, state: 'RUNNING' }];
      const controller = {
        id: 'site',
        name: 'site',
        instanceId: 'site',
        siteToSiteSecure: secure,
        inputPorts: ports('in'),
        outputPorts: ports('out'),
        inputPortCount: 1,
        outputPortCount: 1,
      };
      return json(200, {
        controller: { ...controller, remoteSiteHttpListeningPort: site.faults.httpDisabled ? null : port },
      });
    }
    if (request.headers['x-nifi-site-to-site-protocol-version'] !== '1') return reply(400, 'No protocol version.');
    if (url.pathname === '/nifi-api/site-to-site/peers') {
      return json(200, {
        peers: [...site.otherNodes, port].map((port) => ({ hostname: '127.0.0.1', port, secure, flowFileCount: 0 })),
      });
    }
    const [, target, id, data] =
      /^\/nifi-api\/data-transfer\/(input-ports\/in|output-ports\/out)-id\/transactions(?:\/([\w-]+)(\/flow-files)?)?$/.exec(
        url.pathname,
      ) ?? [];
    if (!target || (id && !held.has(id)))
      return json(404, { responseCode: 200, message: 'No such port or transaction.' });
    const isInput = target.startsWith('input');
    if (!id) {
      if (isInput && site.faults.isFull) return json(503, { responseCode: 202, message: 'The destination is full.' });
      const created = randomUUID();
      held.set(created, undefined);
      return json(201, { responseCode: 1 }, { Location: `${url.href}/${created}` });
    }
    if (data) {
      const bytes = isInput ? body : site.queue.shift();
      held.set(id, bytes);
      if (isInput) return reply(202, site.faults.damagesData ? '0' : checksumOf(body, request));
      return reply(bytes ? 202 : 200, bytes ?? '');
    }
    if (request.method === 'PUT') return json(200, { responseCode: 10 });

    const bytes = held.get(id);
    held.delete(id);
    const isConfirmed = url.searchParams.get('responseCode') === '12';
    const isTaken =
      isConfirmed && bytes !== undefined && !isInput && url.searchParams.get('checksum') === checksumOf(bytes, request);
    if (bytes && isInput && isConfirmed) site.queue.push(bytes);
    if (bytes && !isInput && !isTaken) site.queue.unshift(bytes);
    if (!isConfirmed) return json(200, { responseCode: 15, message: 'Cancelled.' });
    return isInput ? json(200, { responseCode: 13 }) : json(isTaken ? 200 : 400, { responseCode: isTaken ? 12 : 19 });
  }

  return site;
}
