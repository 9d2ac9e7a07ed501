import { createGunzip, type Gunzip } from 'node:zlib';
import { Content, ContentWriter } from '@headrace/sdk';
import type { Dispatcher } from 'undici';
import { headerValue, withoutHeaders, type HeaderList } from '../headers.ts';
import { describeUrl, type HttpRequest, type HttpResponse } from './exchange.ts';

/** Reading this much of an unwanted body costs less than a new connection. */
const WORTH_SKIPPING = 64 * 1024;
const LARGEST_IN_MEMORY = 16 * 1024 * 1024;

const inMemory = (): ContentWriter =>
  new ContentWriter({
    budget: LARGEST_IN_MEMORY,
    createFile() {
      throw new Error(`The response is larger than ${LARGEST_IN_MEMORY} bytes.`);
    },
  });

export interface Reading {
  readonly request: HttpRequest;
  /** We offered gzip without the caller knowing, so the caller must not see it. */
  readonly inflates: boolean;
  readonly maxSize: number;
  serverName(): string | undefined;
  resolve(response: HttpResponse): void;
  reject(error: unknown): void;
}

/** Takes one response from undici into content. This form of handler is the one that sees header names in their own case. */
export class ResponseReader implements Dispatcher.DispatchHandler {
  /** Zero until the response starts. */
  status = 0;
  private readonly reading: Reading;
  private message = '';
  private headers: HeaderList = [];
  private writer: ContentWriter | undefined = undefined;
  private inflater: Gunzip | undefined = undefined;
  private size = 0;
  private isOver = false;
  private abort: ((error?: Error) => void) | undefined = undefined;

  constructor(reading: Reading) {
    this.reading = reading;
  }

  onConnect(abort: (error?: Error) => void): void {
    this.abort = abort;
    if (this.isOver) abort();
  }

  onHeaders(status: number, raw: Buffer[], resume: () => void, message: string): boolean {
    if (status < 200) return true;
    this.status = status;
    this.message = message;
    this.headers = raw.map((bytes) => bytes.toString());
    if (this.reading.inflates && headerValue(this.headers, 'content-encoding')?.toLowerCase() === 'gzip') {
      this.headers = withoutHeaders(this.headers, (name) => name === 'content-encoding' || name === 'content-length');
      this.inflater = createGunzip()
        .on('data', (chunk: Buffer) => this.store(chunk))
        .on('drain', resume)
        .on('error', (cause) => this.onError(new Error('The response is not valid gzip.', { cause })))
        .on('end', () => this.finish());
    }
    return true;
  }

  onData(chunk: Buffer): boolean {
    if (this.inflater) return this.inflater.write(chunk);
    this.store(chunk);
    return true;
  }

  onComplete(): void {
    this.abort = undefined;
    const { inflater } = this;
    if (inflater && inflater.bytesWritten + inflater.writableLength > 0) inflater.end();
    else this.finish();
  }

  onError(error: unknown): void {
    if (this.isOver) return;
    this.stop();
    this.reading.reject(error);
  }

  private store(chunk: Buffer): void {
    if (this.isOver) return;
    const { request, maxSize } = this.reading;
    const room = (request.keep ?? Infinity) - this.size;
    this.size += chunk.length;
    try {
      if (this.size > maxSize) throw new Error(`${describeUrl(request.url)} answered with more than ${maxSize} bytes.`);
      if (room > 0) {
        this.writer ??= request.transaction?.newContent() ?? inMemory();
        this.writer.writeBytes(room < chunk.length ? chunk.subarray(0, room) : chunk);
      } else if (room < -WORTH_SKIPPING && maxSize === Infinity) {
        this.finish();
      }
    } catch (error) {
      this.onError(error);
    }
  }

  private finish(): void {
    if (this.isOver) return;
    const { status, message, headers, reading } = this;
    try {
      const content = this.writer?.finish() ?? Content.empty;
      this.stop();
      reading.resolve({
        status,
        message,
        headers,
        content,
        url: reading.request.url,
        serverName: reading.serverName(),
      });
    } catch (error) {
      this.onError(error);
    }
  }

  private stop(): void {
    this.isOver = true;
    this.inflater?.destroy();
    this.abort?.();
  }
}
