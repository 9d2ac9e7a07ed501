import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream';
import { CHUNK_SIZE, Content, redact } from '@headrace/sdk';
import type { HeaderList } from '../headers.ts';

export interface Reply {
  readonly status: number;
  readonly headers?: HeaderList;
  readonly body?: Content;
  /** Called once the body is no longer needed. */
  readonly release?: () => void;
}

/** A request that we will not take, and the status that tells its sender so. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string, options?: ErrorOptions) {
    super(message, options);
    this.status = status;
  }
}

const PLAIN_TEXT = ['Content-Type', 'text/plain; charset=utf-8', 'X-Content-Type-Options', 'nosniff'];

/** A client that waits for an answer. It gets only the first. */
export class Caller {
  readonly request: IncomingMessage;
  isAnswered = false;
  /** Called once it is answered. */
  onAnswer: (() => void) | undefined = undefined;
  private readonly response: ServerResponse;

  constructor(request: IncomingMessage, response: ServerResponse) {
    this.request = request;
    this.response = response;
  }

  reply({ status, headers = [], body = Content.empty, release }: Reply): void {
    if (this.isAnswered) return release?.();
    this.isAnswered = true;
    this.onAnswer?.();
    const { response } = this;
    const hasBody = status !== 204 && status !== 205 && status !== 304;
    response.writeHead(status, hasBody ? [...headers, 'Content-Length', String(body.size)] : [...headers]);
    if (hasBody && body.size > CHUNK_SIZE) {
      // A client that has gone away is owed nothing more.
      pipeline(body.stream(), response, () => release?.());
    } else {
      if (hasBody && body.size > 0) response.end(body.bytes());
      else response.end();
      release?.();
    }
  }

  refuse(status: number, message: string): void {
    const headers = status === 503 ? [...PLAIN_TEXT, 'Retry-After', '1'] : PLAIN_TEXT;
    this.reply({ status, headers, body: Content.from(`${redact(message)}\n`) });
  }
}
