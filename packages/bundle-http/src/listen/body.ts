import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { CHUNK_SIZE, Content, errorCode, type ContentWriter } from '@headrace/sdk';
import { Refusal } from './caller.ts';
import type { Spool } from './spool.ts';

const tooLarge = (limit: number): Refusal => new Refusal(413, `The body is larger than ${limit} bytes.`);

export function readBody(request: IncomingMessage, spool: Spool, limit: number): Promise<Content> {
  if (Number(request.headers['content-length']) > limit) throw tooLarge(limit);
  return collect(request, spool, limit);
}

/** The limit holds for what comes out, too. */
export async function gunzipped(content: Content, spool: Spool, limit: number): Promise<Content> {
  const inflated = content.stream().compose(createGunzip());
  try {
    return await collect(inflated, spool, limit);
  } catch (cause) {
    throw String(errorCode(cause)).startsWith('Z_') ? new Refusal(400, 'The body is not valid gzip', { cause }) : cause;
  } finally {
    inflated.destroy();
  }
}

/** After a failure the rest is read and dropped, so that the sender gets to see the answer. */
function collect(stream: Readable, spool: Spool, limit: number): Promise<Content> {
  return new Promise((resolve, reject) => {
    let first: Buffer | undefined;
    let writer: ContentWriter | undefined;
    let size = 0;
    let isOver = false;
    const fail = (error: unknown): void => {
      isOver = true;
      reject(error);
    };
    const cutShort = (): void => {
      if (!isOver) fail(new Refusal(400, 'The request was cut short.'));
    };
    stream.on('data', (chunk: Buffer) => {
      if (isOver) return;
      size += chunk.length;
      if (size > limit) return fail(tooLarge(limit));
      // Most bodies come in one piece, which needs no copy.
      if (size === chunk.length && size <= CHUNK_SIZE) return void (first = chunk);
      try {
        writer ??= spool.newContent();
        if (first) writer.writeBytes(first);
        first = undefined;
        writer.writeBytes(chunk);
      } catch (error) {
        fail(error);
      }
    });
    stream.on('end', () => {
      if (isOver) return;
      try {
        isOver = true;
        resolve(writer?.finish() ?? Content.from(first ?? Content.empty));
      } catch (error) {
        fail(error);
      }
    });
    // A stream of HTTP/2 that its client resets still ends, after `aborted`.
    stream.on('aborted', cutShort).on('close', cutShort).on('error', fail);
  });
}
