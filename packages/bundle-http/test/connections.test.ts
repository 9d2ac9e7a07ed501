import { once } from 'node:events';
import { createServer as createTlsServer } from 'node:https';
import { connect, createServer, type Socket } from 'node:net';
import { runChain, type ChainComponent } from '@headrace/testing';
import { afterAll, describe, expect, it } from 'vitest';
import { makeCertificates } from '../../../test/certificates.ts';
import { freePort } from '../../../test/servers/free-port.ts';
import { keepRunning } from './running.ts';
import { listen, serve } from './servers.ts';

const certificates = makeCertificates();
afterAll(() => certificates.remove());

async function invoke(
  url: string,
  properties: object,
  services: Record<string, ChainComponent> = {},
  inputs = ['hello'],
) {
  const step = { type: 'InvokeHTTP', properties: { 'HTTP URL': url, 'HTTP Method': 'POST', ...properties } };
  return (await runChain({ steps: [step], services, inputs })).ports;
}
const TLS = { 'SSL Context Service': 'tls' };
const splice = (client: Socket, port: number) =>
  client.pipe(connect(port, '127.0.0.1').on('error', () => {})).pipe(client);

describe('TLS', () => {
  it.each(['HTTP_1_1', 'H2'])('authenticates both ends over %s', async (protocols) => {
    const port = await freePort();
    const properties = {
      ...TLS,
      'Listening Address': '127.0.0.1',
      'Listening Port': `${port}`,
      'HTTP Protocols': protocols,
      'Client Authentication': 'WANT',
      'Authorized DN Pattern': 'CN=client',
    };
    const flow = await keepRunning({
      steps: [{ type: 'ListenHTTP', properties }],
      services: { tls: certificates.service(certificates.server) },
    });
    const url = `https://127.0.0.1:${port}/contentListener`;
    const as = (identity?: typeof certificates.client) => invoke(url, TLS, { tls: certificates.service(identity) });
    const refused = { '1.No Retry': [{ attributes: { 'invokehttp.status.code': '403' } }] };

    expect(await as(certificates.client)).toMatchObject({
      '1.Response': [{ attributes: { 'invokehttp.remote.dn': 'CN=server' } }],
    });
    expect(await as(certificates.server)).toMatchObject(refused);
    expect(await as()).toMatchObject(refused);
    expect(await invoke(url, {})).toMatchObject({
      '1.Failure': [{ attributes: { 'invokehttp.java.exception.class': 'javax.net.ssl.SSLHandshakeException' } }],
    });
    expect(flow.outputs()).toMatchObject([
      { content: 'hello', attributes: { 'restlistener.remote.user.dn': 'CN=client' } },
    ]);
  });
});

describe('proxies', () => {
  it('addresses plain requests to an HTTP proxy that NiFi 1.x names on the processor', async () => {
    const [target, proxy] = [await serve(), await serve()];
    await invoke(`${target.url}/a?b`, {
      'Proxy Host': '127.0.0.1',
      'Proxy Port': `${proxy.port}`,
      'Proxy Type': 'http',
      'invokehttp-proxy-user': 'u',
      'invokehttp-proxy-password': 'pw',
    });
    expect(target.seen).toEqual([]);
    expect(proxy.seen).toMatchObject([
      {
        url: `${target.url}/a?b`,
        body: 'hello',
        headers: { host: `127.0.0.1:${target.port}`, 'proxy-authorization': 'Basic dTpwdw==' },
      },
    ]);
  });

  const through = (type: string, port: number) => ({
    tls: certificates.service(),
    proxy: {
      type: 'StandardProxyConfigurationService',
      properties: { 'Proxy Type': type, 'Proxy Server Host': '127.0.0.1', 'Proxy Server Port': `${port}` },
    },
  });
  const PROXIED = { ...TLS, 'Proxy Configuration Service': 'proxy' };

  it('tunnels TLS through an HTTP proxy', async () => {
    const port = await listen(
      createTlsServer(certificates.options(certificates.server), (_, response) => response.end('secure')),
    );
    const proxy = await serve();
    const asked: unknown[] = [];
    proxy.server.on('connect', ({ url }, client: Socket) => {
      asked.push(url);
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      splice(client, port);
    });
    expect(await invoke(`https://127.0.0.1:${port}`, PROXIED, through('HTTP', proxy.port))).toMatchObject({
      '1.Response': [{ content: 'secure' }],
    });
    expect(asked).toEqual([`127.0.0.1:${port}`]);
  });

  it('connects through SOCKS', async () => {
    const target = await serve();
    const asked: number[] = [];
    const greet = async (client: Socket) => {
      await once(client, 'data');
      client.write(Buffer.of(5, 0));
      const [request] = (await once(client, 'data')) as [Buffer];
      asked.push(request.readUInt16BE(request.length - 2));
      client.write(Buffer.of(5, 0, 0, 1, 0, 0, 0, 0, 0, 0));
      splice(client, target.port);
    };
    await invoke(target.url, PROXIED, through('SOCKS', await listen(createServer((client) => void greet(client)))));
    expect([asked, target.seen.length]).toEqual([[target.port], 1]);
  });
});

describe('OAuth2', () => {
  const provider = (url: string) => ({
    tokens: {
      type: 'StandardOauth2AccessTokenProvider',
      properties: {
        'Authorization Server URL': url,
        'Grant Type': 'client_credentials',
        'Client ID': 'app',
        'Client Secret': 'a&b secret',
        'FORM.tenant': 't',
      },
    },
  });
  const BEARER = {
    'Request OAuth2 Access Token Provider': 'tokens',
    'OAuth2 Access Token Refresh Strategy': 'ON_UNAUTHORIZED_RESPONSE',
  };

  it('keeps a token until it is refused, and then refreshes it', async () => {
    const issuer = await serve((_, response) =>
      response.end(
        JSON.stringify({ access_token: `token-${issuer.seen.length}`, refresh_token: 'again', expires_in: '3600' }),
      ),
    );
    const api = await serve(({ body }, response) => response.writeHead(Number(body)).end());
    await invoke(api.url, BEARER, provider(issuer.url), ['200', '401', '200']);
    expect(api.seen.map(({ headers }) => headers.authorization)).toEqual([
      'Bearer token-1',
      'Bearer token-1',
      'Bearer token-2',
    ]);
    const common = 'client_id=app&client_secret=a%26b+secret&tenant=t';
    expect(issuer.seen.map(({ body }) => body)).toEqual([
      `grant_type=client_credentials&${common}`,
      `grant_type=refresh_token&refresh_token=again&${common}`,
    ]);
  });

  it('fails the FlowFile when no token is given', async () => {
    const issuer = await serve((_, response) => response.writeHead(401).end('{"error":"invalid_client"}'));
    const ports = await invoke(issuer.url, BEARER, provider(issuer.url));
    expect(ports['1.Failure']![0]!.attributes['headrace.failure']).toMatch(/No OAuth2 token.*401.*invalid_client/);
  });
});

describe('RestLookupService', () => {
  it('adds the record that a server gives for each key', async () => {
    const { url } = await serve(({ url }, response) =>
      url === '/users/1' ? response.end('{"user":{"name":"Ada"}}') : response.writeHead(404).end(),
    );
    const { ports } = await runChain({
      steps: [
        {
          type: 'LookupRecord',
          properties: {
            'Record Reader': 'json',
            'Record Writer': 'out',
            'Lookup Service': 'rest',
            'Result RecordPath': '/found',
            'Routing Strategy': 'route-to-matched-unmatched',
            id: '/id',
          },
        },
      ],
      services: {
        json: { type: 'JsonTreeReader' },
        out: { type: 'JsonRecordSetWriter' },
        rest: {
          type: 'RestLookupService',
          properties: { 'rest-lookup-url': `${url}/users/\${id}`, 'Record Reader': 'json', 'Record Path': '/user' },
        },
      },
      inputs: ['[{"id":1},{"id":2}]'],
    });
    expect(JSON.parse(ports['1.matched']![0]!.content)).toEqual([{ id: 1, found: { name: 'Ada' } }]);
    expect(JSON.parse(ports['1.unmatched']![0]!.content)).toMatchObject([{ id: 2 }]);
  });
});
