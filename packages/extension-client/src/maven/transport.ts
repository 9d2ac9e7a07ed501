import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, formatDuration, Secret, type TlsContext } from '@headrace/sdk';
import { EnvHttpProxyAgent, request, type Dispatcher } from 'undici';
import { ExtensionError } from '../errors.ts';

export interface RepositorySettings {
  /** It may hold a user name and a password. */
  readonly baseUrl: string;
  /** For connecting, and for each wait for data, in milliseconds. */
  readonly timeout: number;
  readonly username?: string;
  readonly password?: Secret;
  readonly token?: Secret;
  readonly tls?: TlsContext['options'];
  /** Where `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY` are read. */
  readonly environment: Readonly<Record<string, string | undefined>>;
}

export type Response = Dispatcher.ResponseData;

interface Call {
  readonly method: 'GET' | 'HEAD' | 'PUT';
  /** Below the base URL. */
  readonly path: string;
  readonly body?: Buffer | string;
}

const ATTEMPTS = 4;
const FIRST_DELAY = 250;
const MAX_DELAY = 60_000;
const MAX_REDIRECTS = 10;
const CONNECTIONS = 8;
const PASSING_STATUSES = [408, 429, 500, 502, 503, 504];
const PASSING_FAULTS =
  /^(ECONN(RESET|REFUSED)|EPIPE|EAI_AGAIN|UND_ERR_(SOCKET|\w+_TIMEOUT|RES_CONTENT_LENGTH_MISMATCH))$/;

class StatusError extends ExtensionError {
  readonly isPassing: boolean;
  /** In milliseconds. */
  readonly retryAfter: number | undefined;

  constructor({ method, path }: Call, { statusCode, headers }: Response) {
    const text = String(headers['retry-after']);
    const wait = /^\d+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now();
    const advice = [401, 403].includes(statusCode) ? '; check the credentials' : '';
    super(
      `it answered ${statusCode} to ${method} ${path}${wait > 0 ? `, and asks to wait ${formatDuration(wait)}` : advice}`,
    );
    this.isPassing = PASSING_STATUSES.includes(statusCode);
    this.retryAfter = wait > 0 ? wait : undefined;
  }
}

function authorizationFor({ baseUrl, token, ...settings }: RepositorySettings): string | undefined {
  if (token) return `Bearer ${token.reveal()}`;
  const url = new URL(baseUrl);
  const username = settings.username ?? decodeURIComponent(url.username);
  const password = settings.password?.reveal() ?? decodeURIComponent(url.password);
  if (!username && !password) return undefined;
  return `Basic ${new Secret(Buffer.from(`${username}:${password}`).toString('base64')).reveal()}`;
}

/** HTTP to one repository: credentials, proxies, redirects and retries. */
export class Transport {
  /** Without credentials, and ending in a slash. */
  readonly url: string;
  readonly #authorization: string | undefined;
  readonly #dispatcher: Dispatcher;

  constructor(settings: RepositorySettings) {
    const { timeout, tls, environment } = settings;
    const { origin, pathname } = new URL(settings.baseUrl);
    const variable = (name: string): string => environment[name] ?? environment[name.toUpperCase()] ?? '';
    this.url = origin + pathname.replace(/\/*$/, '/');
    this.#authorization = authorizationFor(settings);
    this.#dispatcher = new EnvHttpProxyAgent({
      httpProxy: variable('http_proxy'),
      httpsProxy: variable('https_proxy'),
      noProxy: variable('no_proxy'),
      proxyTunnel: false,
      connections: CONNECTIONS,
      connect: { ...tls, timeout },
      requestTls: { ...tls, timeout },
      proxyTls: { timeout },
      headersTimeout: timeout,
      bodyTimeout: timeout,
    });
  }

  /** Undefined if there is no such file. `read` is called afresh for each attempt. */
  async send<T>(call: Call, read: (response: Response) => Promise<T>): Promise<T | undefined> {
    for (let attempt = 1; ; attempt++) {
      try {
        const response = await this.#follow(call);
        if (response.statusCode < 300) return await read(response);
        await response.body.dump();
        if ([404, 410].includes(response.statusCode) && call.method !== 'PUT') return undefined;
        throw new StatusError(call, response);
      } catch (error) {
        const status = error instanceof StatusError ? error : undefined;
        const isPassing = status?.isPassing ?? PASSING_FAULTS.test(String(errorCode(error)));
        const delay = status?.retryAfter ?? FIRST_DELAY * 2 ** (attempt - 1);
        if (!isPassing || attempt === ATTEMPTS || delay > MAX_DELAY) throw error;
        await sleep(delay);
      }
    }
  }

  async #follow({ method, path, body }: Call): Promise<Response> {
    const first = new URL(path, this.url);
    let url = first;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const authorization = url.origin === first.origin ? this.#authorization : undefined;
      const headers = { 'user-agent': 'headrace', authorization };
      const response = await request(url, { method, body, headers, dispatcher: this.#dispatcher });
      const { location } = response.headers;
      if (![301, 302, 303, 307, 308].includes(response.statusCode) || typeof location !== 'string') return response;
      await response.body.dump();
      const next = new URL(location, url);
      if (url.protocol === 'https:' && next.protocol !== 'https:')
        throw new ExtensionError(`it redirects ${path} from HTTPS to ${next.origin}, which is not encrypted`);
      url = next;
    }
    throw new ExtensionError(`it redirects ${path} more than ${MAX_REDIRECTS} times`);
  }
}
