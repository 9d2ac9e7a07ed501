import type { IncomingMessage } from 'node:http';
import type { Charset } from '@headrace/java-compat';
import { Refusal } from './caller.ts';

/** NiFi's server respells the headers that it knows, so flows read `Content-Type` however a client wrote it. */
const SPELLINGS = new Map(
  `Accept Accept-Charset Accept-Encoding Accept-Language Access-Control-Request-Headers Access-Control-Request-Method
   Authorization Cache-Control Connection Content-Disposition Content-Encoding Content-Language Content-Length
   Content-Location Content-MD5 Content-Range Content-Type Cookie Date ETag Expect Expires Forwarded From Host If-Match
   If-Modified-Since If-None-Match If-Range If-Unmodified-Since Keep-Alive Last-Modified Max-Forwards Origin Pragma
   Proxy-Authorization Range Referer TE Trailer Transfer-Encoding Upgrade User-Agent Via Warning X-Forwarded-For
   X-Forwarded-Host X-Forwarded-Port X-Forwarded-Proto X-Forwarded-Server`
    .split(/\s+/)
    .map((name) => [name.toLowerCase(), name]),
);

/** By name. Of a header that comes several times, the first counts. */
export function headersOf({ rawHeaders, httpVersionMajor }: IncomingMessage): Map<string, string> {
  const headers = new Map<string, string>();
  for (let index = 0; index < rawHeaders.length; index += 2) {
    const given = rawHeaders[index]!;
    const name = (httpVersionMajor === 1 && SPELLINGS.get(given.toLowerCase())) || given;
    if (!name.startsWith(':') && !headers.has(name)) headers.set(name, headerText(rawHeaders[index + 1]!));
  }
  return headers;
}

/** Node reads headers as ISO-8859-1. Bytes that make valid UTF-8 were meant as that. */
export function headerText(latin1: string): string {
  if (!/[\x80-\xff]/.test(latin1)) return latin1;
  const text = Buffer.from(latin1, 'latin1').toString();
  return text.includes('\ufffd') ? latin1 : text;
}

/** The path and the query, still encoded. */
export function targetOf({ url = '/' }: IncomingMessage): { path: string; query: string | undefined } {
  const target = url.startsWith('/') ? url : url.replace(/^https?:\/\/[^/?]*/i, '');
  const mark = target.indexOf('?');
  return mark < 0 ? { path: target, query: undefined } : { path: target.slice(0, mark), query: target.slice(mark + 1) };
}

export function percentDecoded(text: string, charset: Charset): string {
  if (!text.includes('%')) return text;
  try {
    if (/%(?![\da-f]{2})/i.test(text)) throw new Error('a percent sign lacks its two digits');
    return text.replace(/(?:%[\da-f]{2})+/gi, (run) => charset.decode(Buffer.from(run.replaceAll('%', ''), 'hex')));
  } catch (cause) {
    throw new Refusal(400, 'The URL is badly encoded', { cause });
  }
}

export const formDecoded = (text: string, charset: Charset): string =>
  percentDecoded(text.replaceAll('+', ' '), charset);

export function formFields(text: string, charset: Charset): [string, string][] {
  return text.split('&').map((pair) => {
    const [name = '', ...value] = pair.split('=');
    return [formDecoded(name, charset), formDecoded(value.join('='), charset)];
  });
}
