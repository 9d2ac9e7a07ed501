import { connect, isIP, type Socket } from 'node:net';
import { formatDuration, type TlsContext } from '@headrace/sdk';

export interface Address {
  readonly host: string;
  readonly port: number;
  readonly tls: TlsContext | undefined;
  readonly timeout: number;
}

/** The size of the reply that starts these bytes, or as much of it as they tell. */
export type ReplySize = (bytes: Buffer) => number;

interface Request {
  readonly sizeOf: ReplySize;
  resolve(reply: Buffer): void;
  reject(error: Error): void;
}

/** A socket on which replies come in the order of their requests. After any error it is spent. */
export class Connection {
  failure: Error | undefined;
  private readonly socket: Socket;
  private readonly timeout: number;
  private waiting: Request[] = [];
  private chunks: Buffer[] = [];
  private missing = 0;

  constructor({ host, port, tls, timeout }: Address) {
    const servername = isIP(host) ? undefined : host;
    this.timeout = timeout;
    this.socket = tls
      ? process.getBuiltinModule('node:tls').connect({ ...tls.options, host, port, servername })
      : connect({ host, port });
    const fail = (cause: Error): void => {
      this.failure ??= new Error(`The cache server at ${host}:${port} cannot be used`, { cause });
      for (const request of this.waiting.splice(0)) request.reject(this.failure);
      this.socket.destroy();
    };
    this.socket
      .setNoDelay()
      .on('data', (chunk: Buffer) => this.receive(chunk))
      .on('error', fail)
      .on('timeout', () => fail(new Error(`it did not answer within ${formatDuration(timeout)}`)))
      .on('close', () => fail(new Error('it closed the connection')));
  }

  request(bytes: Buffer, sizeOf: ReplySize): Promise<Buffer> {
    if (this.failure) return Promise.reject(this.failure);
    if (this.waiting.length === 0) this.socket.setTimeout(this.timeout);
    if (!this.socket.writableCorked) {
      this.socket.cork();
      process.nextTick(() => this.socket.uncork());
    }
    this.socket.write(bytes);
    return new Promise((resolve, reject) => this.waiting.push({ sizeOf, resolve, reject }));
  }

  close(cause?: Error): void {
    this.socket.destroy(cause);
  }

  private receive(chunk: Buffer): void {
    this.chunks.push(chunk);
    if ((this.missing -= chunk.length) > 0) return;
    let bytes = Buffer.concat(this.chunks);
    let answered = 0;
    for (const request of this.waiting) {
      const size = request.sizeOf(bytes);
      if ((this.missing = size - bytes.length) > 0) break;
      request.resolve(bytes.subarray(0, size));
      bytes = bytes.subarray(size);
      answered++;
    }
    this.waiting = this.waiting.slice(answered);
    this.chunks = [bytes];
    if (this.waiting.length === 0) this.socket.setTimeout(0);
  }
}
