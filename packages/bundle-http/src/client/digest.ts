import { createHash, randomBytes } from 'node:crypto';
import { reveal, type Secret } from '@headrace/sdk';
import { headerParameter, headerValues } from '../headers.ts';
import type { HttpRequest, Send } from './exchange.ts';

const HASHES: Readonly<Record<string, string>> = { MD5: 'md5', 'SHA-256': 'sha256', 'SHA-512-256': 'sha512-256' };

interface Challenge {
  readonly origin: string;
  readonly header: string;
  uses: number;
}

const algorithmOf = (header: string): string => headerParameter(header, 'algorithm') ?? 'MD5';
const hashOf = (header: string): string | undefined =>
  HASHES[
    algorithmOf(header)
      .toUpperCase()
      .replace(/-SESS$/, '')
  ];
const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

/** Answers Digest challenges (RFC 7616), and answers the last one in advance for later requests. */
export function answeringDigests(send: Send, username: string, password: Secret | string = ''): Send {
  let last: Challenge | undefined;

  function answered(request: HttpRequest, challenge: Challenge): HttpRequest {
    const { header } = challenge;
    const hash = (...parts: string[]): string => createHash(hashOf(header)!).update(parts.join(':')).digest('hex');
    const [realm = '', nonce = '', opaque, offered] = ['realm', 'nonce', 'opaque', 'qop'].map((name) =>
      headerParameter(header, name),
    );
    const uri = request.url.pathname + request.url.search;
    const [cnonce, count] = [randomBytes(16).toString('hex'), (++challenge.uses).toString(16).padStart(8, '0')];
    const identity = hash(username, realm, reveal(password));
    const key = /-sess$/i.test(algorithmOf(header)) ? hash(identity, nonce, cnonce) : identity;
    const response = hash(key, nonce, ...(offered ? [count, cnonce, 'auth'] : []), hash(request.method, uri));
    const fields = [
      ...Object.entries({ username, realm, nonce, uri, response, opaque, cnonce: offered && cnonce }).flatMap(
        ([name, value]) => (value === undefined ? [] : `${name}=${quoted(value)}`),
      ),
      `algorithm=${algorithmOf(header)}`,
      ...(offered ? ['qop=auth', `nc=${count}`] : []),
    ];
    return { ...request, headers: [...request.headers, 'Authorization', `Digest ${fields.join(', ')}`] };
  }

  return async (request) => {
    if (request.isForeign) return send(request);
    const { origin } = request.url;
    const response = await send(last?.origin === origin ? answered(request, last) : request);
    if (response.status !== 401) return response;
    const header = headerValues(response.headers, 'www-authenticate').find(
      (value) => /^digest /i.test(value) && hashOf(value),
    );
    return header ? send(answered(request, (last = { origin, header, uses: 0 }))) : response;
  };
}
