import type { z } from 'zod';
import type { Call } from './call.ts';

export const API = '/nifi-registry-api';

export interface Route {
  readonly method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** With `:name` for a parameter, and a final `*` for the rest of the path. */
  readonly path: string;
  readonly summary: string;
  /** Of success; 200 unless given. */
  readonly status?: number;
  /** Query parameters, with what they mean. */
  readonly query?: Readonly<Record<string, string>>;
  /** A JSON schema, or another media type. */
  readonly accepts?: z.ZodType | string;
  readonly returns?: z.ZodType | string;
  /** The reply depends on nothing but the URL, the caller and the store, and is kept until the store changes. */
  readonly cached?: boolean;
  /** It shows nothing private, so other sites may link to it. */
  readonly public?: boolean;
  /** Anything but a `Reply` is sent as JSON. */
  readonly handle: (call: Call) => unknown;
}

export interface Stream {
  readonly size: number;
  readonly chunks: AsyncIterable<Uint8Array>;
}

export class Reply {
  readonly body: Buffer | Stream;
  readonly headers: Readonly<Record<string, string>>;

  constructor(type: string, body: string | Buffer | Stream, headers?: Record<string, string>) {
    this.body = typeof body === 'string' ? Buffer.from(body) : body;
    this.headers = {
      'content-type': type,
      'content-length': String(Buffer.isBuffer(this.body) ? this.body.length : this.body.size),
      'x-content-type-options': 'nosniff',
      ...headers,
    };
  }

  static text(text: string, headers?: Record<string, string>): Reply {
    return new Reply('text/plain; charset=utf-8', text, headers);
  }

  static of(result: unknown): Reply {
    return result instanceof Reply ? result : new Reply('application/json', JSON.stringify(result));
  }
}

/** The header that makes a reply a download. Any name is safe in it. */
export function attachment(name: string): Record<string, string> {
  const plain = name.replace(/[^\w.-]/g, '-');
  const encoded = Buffer.from(name.replace(/[\s/\\]/g, '-'))
    .toString('hex')
    .replace(/../g, '%$&');
  const exact = /^[\w .-]*$/.test(name) ? '' : `; filename*=UTF-8''${encoded}`;
  return { 'content-disposition': `attachment; filename="${plain}"${exact}` };
}
