import { Agent as HttpAgent, type ClientRequestArgs } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import type { Duplex } from 'node:stream';
import { connect } from 'node:tls';
import type { TlsContext } from '@headrace/sdk';
import type { ProxyConfiguration, ProxyServer } from '@headrace/sdk/proxy';

// The SDK would tell every user of Node 20 about its future releases, in the middle of our logs.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';

export interface Network {
  /** For connecting, and for silence after that, in milliseconds. */
  readonly timeout?: number;
  readonly tls?: TlsContext;
  readonly proxy?: ProxyConfiguration;
}

export interface RequestHandlerOptions {
  readonly connectionTimeout: number;
  readonly socketTimeout: number;
  readonly httpAgent: HttpAgent;
  readonly httpsAgent: HttpsAgent;
}

function tunnel(agent: HttpAgent, proxy: ProxyServer, timeout: number): void {
  const createConnection = (options: ClientRequestArgs, done: (error: unknown, socket?: Duplex) => void): void => {
    const host = options.host!;
    proxy
      .connect(host, Number(options.port), timeout)
      .then((socket) => (agent instanceof HttpsAgent ? connect({ ...(options as object), host, socket }) : socket))
      .then((socket) => done(null, socket), done);
  };
  Object.assign(agent, { createConnection });
}

/** The `requestHandler` of any AWS client. By itself, the SDK would wait for ever. */
export function requestHandler({ timeout = 30_000, tls, proxy }: Network = {}): RequestHandlerOptions {
  const httpAgent = new HttpAgent({ keepAlive: true });
  const httpsAgent = new HttpsAgent({ keepAlive: true, ...tls?.options });
  if (proxy?.server) for (const agent of [httpAgent, httpsAgent]) tunnel(agent, proxy.server, timeout);
  return { connectionTimeout: timeout, socketTimeout: timeout, httpAgent, httpsAgent };
}

/** An address without a scheme is https. */
export function parseEndpoint(text: string | undefined): string | undefined {
  if (!text?.trim()) return undefined;
  const url = text.includes('://') ? text.trim() : `https://${text.trim()}`;
  if (!/^https?:/i.test(url) || !URL.canParse(url)) throw new Error('expected an http or https URL');
  return url;
}
