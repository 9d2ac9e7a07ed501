import type { Content, Transaction } from '@headrace/sdk';
import type { HeaderList } from '../headers.ts';

export interface HttpRequest {
  readonly method: string;
  readonly url: URL;
  readonly headers: HeaderList;
  readonly body?: Content | undefined;
  /** Sends the body without saying its length first. */
  readonly chunked?: boolean;
  /** Ends the request on rollback, and takes a large response. Without it, the response is held in memory. */
  readonly transaction?: Transaction;
  /** Only this many bytes of the response are wanted. */
  readonly keep?: number;
  /** A redirect led to another origin, which gets no credentials. */
  readonly isForeign?: boolean;
}

export interface HttpResponse {
  readonly status: number;
  readonly message: string;
  readonly headers: HeaderList;
  readonly content: Content;
  /** Where it came from, after redirects. */
  readonly url: URL;
  /** The subject of the server's certificate. */
  readonly serverName: string | undefined;
}

/** Resolves once the whole response has arrived, whatever its status. */
export type Send = (request: HttpRequest) => Promise<HttpResponse>;

export const isSuccess = ({ status }: HttpResponse): boolean => status >= 200 && status < 300;

/** Without the query, which may hold a key. */
export const describeUrl = (url: URL): string => `${url.origin}${url.pathname}`;

export const describeStatus = ({ url, status, message }: HttpResponse): string =>
  `${describeUrl(url)} answered ${status} ${message}`.trim();

export function parseUrl(text: string): URL {
  const url = URL.parse(text.trim());
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') throw new TypeError('expected an http or https URL');
  return url;
}

/** The members of a JSON object; none for any other body. A parser's error would quote the body, which may be secret. */
export function jsonOf({ content }: HttpResponse): Readonly<Record<string, unknown>> {
  try {
    return { ...(JSON.parse(content.text().trim()) as object) };
  } catch {
    return {};
  }
}
