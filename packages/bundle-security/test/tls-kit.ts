import { once } from 'node:events';
import { createServer, get, type RequestOptions, type ServerOptions } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { TLSSocket } from 'node:tls';
import { runChain, type ChainComponent } from '@headrace/testing';
import { defineProcessor, property, TlsContext } from 'headrace';
import { onTestFinished } from 'vitest';

/** A server that demands a client certificate. By default it answers with the client's name and the protocol. */
export async function mutualServer(options: ServerOptions, answer?: (path: string) => string): Promise<string> {
  const server = createServer({ ...options, requestCert: true }, (request, response) => {
    const socket = request.socket as TLSSocket;
    response.end(answer?.(request.url!) ?? `${String(socket.getPeerCertificate().subject.CN)} ${socket.getProtocol()}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export const call = (url: string, options: RequestOptions): Promise<string> =>
  new Promise((resolve, reject) =>
    get(url, { ...options, agent: false }, (response) => resolve(text(response))).on('error', reject),
  );

const caller = defineProcessor({
  type: 'org.example.Caller',
  summary: 'Calls the URL in the content.',
  properties: { tls: property.service('TLS', TlsContext, { required: true }) },
  relationships: ['success'],
  create:
    ({ tls }) =>
    async (flowFile, to) =>
      to.success(flowFile.withContent(await call(flowFile.content.text(), tls.options))),
});

export async function callThrough(tls: ChainComponent, url: string): Promise<string> {
  const steps = [{ type: 'Caller', properties: { TLS: 'tls' } }];
  const { ports } = await runChain({ components: [caller], steps, services: { tls }, inputs: [url] });
  return ports['1.success']![0]!.content;
}
