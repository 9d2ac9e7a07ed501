import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { parseJson, type JsonObject } from '@headrace/expression/json';
import { errorCode, type TlsContext } from '@headrace/sdk';
import type { AccessTokenProvider } from '@headrace/sdk/oauth2';
import type { ProxyServer } from '@headrace/sdk/proxy';
import { Agent, ProxyAgent, type Dispatcher } from 'undici';
import { basicLogin } from './authorization.ts';
import { StatusError, UnavailableError, type ApiRequest } from './connection.ts';

export interface ClientSettings {
  readonly hosts: readonly URL[];
  readonly pathPrefix: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly tokens: AccessTokenProvider | undefined;
  readonly tls: TlsContext | undefined;
  readonly proxy: ProxyServer | undefined;
  readonly connectTimeout: number;
  readonly readTimeout: number;
  readonly compresses: boolean;
  readonly isStrict: boolean;
}

const BUSY = [429, 502, 503, 504];
const LONGEST_QUOTE = 1000;

function dispatcherFor({ proxy, tls, connectTimeout, readTimeout }: ClientSettings): Dispatcher {
  const connect = { ...tls?.options, timeout: connectTimeout };
  const timeouts = { headersTimeout: readTimeout, bodyTimeout: readTimeout };
  if (!proxy) return new Agent({ ...timeouts, connect });
  if (proxy.type !== 'HTTP') throw new Error('Elasticsearch can be reached only through an HTTP proxy.');
  const token = proxy.username ? basicLogin(proxy.username, proxy.password) : undefined;
  const uri = `http://${proxy.host}:${proxy.port}`;
  return new ProxyAgent({ ...timeouts, uri, token, requestTls: connect, proxyTunnel: false });
}

/** Sends requests to the hosts in turn, and on to the next when one is not available. */
export class Client {
  private readonly settings: ClientSettings;
  private readonly dispatcher: Dispatcher;
  private turn = 0;

  constructor(settings: ClientSettings) {
    this.settings = settings;
    this.dispatcher = dispatcherFor(settings);
  }

  async request(request: ApiRequest): Promise<JsonObject> {
    for (let untried = this.settings.hosts.length - 1; ; untried--) {
      try {
        const text = await this.send(this.settings.hosts[this.turn++ % this.settings.hosts.length]!, request);
        if (text.trimStart().startsWith('{')) return parseJson(text) as JsonObject;
        throw new Error(`The answer is not that of Elasticsearch: ${text.slice(0, LONGEST_QUOTE)}`);
      } catch (error) {
        if (untried === 0 || request.signal?.aborted || !(error instanceof UnavailableError)) throw error;
      }
    }
  }

  close(): Promise<void> {
    return this.dispatcher.destroy();
  }

  private async send(host: URL, { method, signal, ...options }: ApiRequest): Promise<string> {
    const { pathPrefix, tokens, compresses, isStrict } = this.settings;
    const unavailable = (cause: unknown): never => {
      // A header that cannot be sent is a fault of the FlowFile's.
      throw errorCode(cause) === 'UND_ERR_INVALID_ARG' ? cause : new UnavailableError(cause);
    };
    const token = await tokens?.token().catch(unavailable);
    const headers = {
      'content-type': 'application/json',
      ...(compresses && options.body && { 'content-encoding': 'gzip' }),
      ...(token && { authorization: `Bearer ${token.value.reveal()}` }),
      ...this.settings.headers,
      ...options.headers,
    };
    const body = compresses && options.body ? await promisify(gzip)(options.body) : options.body;
    const query = String(new URLSearchParams(options.parameters));
    const path = `${host.pathname}/${pathPrefix}/${options.path}`.replace(/\/+/g, '/') + (query && `?${query}`);
    const request = { origin: host.origin, path, method, headers, body, signal };
    const response = await this.dispatcher.request(request).catch(unavailable);
    const text = await response.body.text().catch(unavailable);
    if (token && response.statusCode === 401) tokens!.discard(token);
    if (response.statusCode >= 300) {
      const error = new StatusError(host.origin, response.statusCode, text.slice(0, LONGEST_QUOTE));
      throw BUSY.includes(response.statusCode) ? new UnavailableError(error) : error;
    }
    const { warning } = response.headers;
    if (isStrict && warning) throw new Error(`"Strict Deprecation" is set, and the server warns: ${String(warning)}`);
    return text;
  }
}
