import { CHUNK_SIZE, errorCode, formatDuration, type Transaction } from '@headrace/sdk';
import { Agent, type Dispatcher } from 'undici';
import { basicCredentials, headerValue } from '../headers.ts';
import { connectorFor, type ConnectionSettings } from './connector.ts';
import { describeUrl, type HttpRequest, type HttpResponse } from './exchange.ts';
import { ResponseReader } from './response-reader.ts';

/** Times are in milliseconds, and zero is no limit. */
export interface TransportSettings extends ConnectionSettings {
  readonly readTimeout: number;
  readonly writeTimeout?: number;
  readonly idleTimeout?: number;
  /** For one request from start to end. */
  readonly requestTimeout?: number | undefined;
  readonly maxResponseSize?: number | undefined;
}

const MOST_SERVER_NAMES = 10_000;

/** The server closed a kept connection just as we used it again. */
const isStale = (error: unknown): boolean =>
  errorCode(error) === 'UND_ERR_SOCKET'
    ? ((error as { socket?: { bytesRead?: number } }).socket?.bytesRead ?? 0) > 0
    : errorCode(error) === 'ECONNRESET' || errorCode(error) === 'EPIPE';

/** Single requests over pooled connections. */
export class Transport {
  private readonly settings: TransportSettings;
  private readonly agent: Agent;
  private readonly serverNames = new Map<string, string>();
  private readonly proxy: { readonly origin: string; readonly headers: readonly string[] } | undefined;

  constructor(settings: TransportSettings) {
    this.settings = settings;
    const idleTimeout = Math.ceil(settings.idleTimeout ?? 300_000) || 1;
    this.agent = new Agent({
      connect: connectorFor(settings, (host, subject) => {
        if (this.serverNames.size >= MOST_SERVER_NAMES) this.serverNames.clear();
        this.serverNames.set(host, subject);
      }),
      keepAliveTimeout: idleTimeout,
      keepAliveMaxTimeout: idleTimeout,
      maxHeaderSize: 256 * 1024,
    });
    const server = settings.proxy?.server;
    if (server?.type === 'HTTP') {
      const { host, port, username, password } = server;
      this.proxy = {
        origin: `http://${host.includes(':') ? `[${host}]` : host}:${port}`,
        headers: username ? ['Proxy-Authorization', basicCredentials(username, password)] : [],
      };
    }
  }

  readonly send = (request: HttpRequest): Promise<HttpResponse> =>
    new Promise((resolve, reject) => this.dispatch(request, resolve, reject, true));

  close(): Promise<void> {
    return this.agent.destroy();
  }

  private dispatch(
    request: HttpRequest,
    resolve: (response: HttpResponse) => void,
    reject: (error: unknown) => void,
    mayRepeat: boolean,
  ): void {
    const { url, headers, transaction } = request;
    const { requestTimeout, maxResponseSize = Infinity } = this.settings;
    const running = transaction && this.runningIn(transaction);
    const end = (): void => {
      clearTimeout(timer);
      running?.delete(reader);
    };
    const inflates =
      headerValue(headers, 'accept-encoding') === undefined && headerValue(headers, 'range') === undefined;
    const reader: ResponseReader = new ResponseReader({
      request,
      inflates,
      maxSize: maxResponseSize,
      serverName: () => (url.protocol === 'https:' ? this.serverNames.get(url.host) : undefined),
      resolve(response) {
        end();
        resolve(response);
      },
      reject: (error) => {
        end();
        if (mayRepeat && reader.status === 0 && isStale(error)) this.dispatch(request, resolve, reject, false);
        else reject(error);
      },
    });
    const timer = requestTimeout
      ? setTimeout(() => reader.onError(tooSlow(url, requestTimeout)), requestTimeout)
      : undefined;
    running?.add(reader);
    try {
      transaction?.signal.throwIfAborted();
      this.agent.dispatch(this.optionsFor(request, inflates), reader);
    } catch (error) {
      reader.onError(error);
    }
  }

  /** One listener for the transaction's signal serves all its requests. */
  private runningIn(transaction: Transaction): Set<ResponseReader> {
    return transaction.local(this, () => {
      const readers = new Set<ResponseReader>();
      const { signal } = transaction;
      signal.addEventListener('abort', () => readers.forEach((reader) => reader.onError(signal.reason)));
      return readers;
    });
  }

  private optionsFor(request: HttpRequest, offersGzip: boolean): Dispatcher.DispatchOptions {
    const { method, url, body, chunked } = request;
    const { readTimeout, writeTimeout = readTimeout } = this.settings;
    const headers = [...request.headers];
    if (offersGzip) headers.push('Accept-Encoding', 'gzip');
    const streams = body !== undefined && (chunked || body.size > CHUNK_SIZE);
    if (streams && !chunked) headers.push('Content-Length', String(body.size));
    const proxy = url.protocol === 'http:' ? this.proxy : undefined;
    if (proxy) headers.push(...proxy.headers, ...(headerValue(headers, 'host') ? [] : ['Host', url.host]));
    return {
      origin: proxy?.origin ?? url.origin,
      path: `${proxy ? url.origin : ''}${url.pathname}${url.search}`,
      method,
      headers,
      body: streams ? body.stream() : body?.bytes(),
      // undici has one timer for an upload that stalls and for an answer that does not start.
      headersTimeout: Math.ceil(
        streams ? readTimeout && writeTimeout && Math.max(readTimeout, writeTimeout) : readTimeout,
      ),
      bodyTimeout: Math.ceil(readTimeout),
    };
  }
}

const tooSlow = (url: URL, timeout: number): Error =>
  Object.assign(new Error(`${describeUrl(url)} did not answer within ${formatDuration(timeout)}.`), {
    code: 'ETIMEDOUT',
  });
