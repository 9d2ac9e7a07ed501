import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';

interface Seen {
  readonly url: string;
  readonly headers: IncomingHttpHeaders;
  readonly lines: string[];
}

/** Answers the bulk API for one test. It rejects a document that has `reject`, with that as the status. */
export async function startStandIn(status = 200) {
  const requests: Seen[] = [];
  const documents: { message: string }[] = [];
  function* itemsFor(lines: string[]) {
    for (let at = 0; at < lines.length;) {
      const [action] = Object.keys(JSON.parse(lines[at++]!));
      if (action === 'delete') {
        yield { delete: { status: 404, result: 'not_found' } };
        continue;
      }
      const document = JSON.parse(lines[at++]!);
      if (!document.reject) documents.push(document);
      const error = { status: document.reject, error: { type: `error_${document.reject}` } };
      yield { [action!]: document.reject ? error : { status: 201, result: 'created' } };
    }
  }
  const server = createServer((request, response) => {
    void buffer(request).then((body) => {
      const lines = String(request.headers['content-encoding'] ? gunzipSync(body) : body)
        .split('\n')
        .slice(0, -1);
      requests.push({ url: request.url!, headers: request.headers, lines });
      response.writeHead(status).end(status === 200 ? JSON.stringify({ items: [...itemsFor(lines)] }) : 'refused');
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { port, url: `http://127.0.0.1:${port}`, requests, documents };
}

export const servicesFor = (url: string, properties = {}) => ({
  elastic: { type: 'ElasticSearchClientServiceImpl', properties: { 'HTTP Hosts': url, ...properties } },
  reader: { type: 'JsonTreeReader', properties: { 'Date Format': 'yyyy-MM-dd' } },
  writer: { type: 'JsonRecordSetWriter' },
});

export const putJson = (properties = {}, more = {}) => ({
  type: 'PutElasticsearchJson',
  properties: { 'Client Service': 'elastic', Index: 'orders', ...properties },
  ...more,
});

export const putRecord = (properties = {}) => ({
  ...putJson({ 'Record Reader': 'reader', ...properties }),
  type: 'PutElasticsearchRecord',
});
