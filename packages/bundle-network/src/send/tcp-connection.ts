import { once } from 'node:events';
import { connect, isIP, type Socket } from 'node:net';
import { formatDuration } from '@headrace/sdk';
import type { SenderValues } from './properties.ts';

/** How long a receiver gets to close its side after we have closed ours. */
const LINGER = 1000;

export class TcpConnection {
  /** Why what was written may not have arrived. */
  failure: Error | undefined;
  private readonly socket: Socket;
  private readonly timeout: number;
  private readonly closed: Promise<void>;

  private constructor(socket: Socket, timeout: number) {
    this.socket = socket;
    this.timeout = timeout;
    this.closed = new Promise((resolve) => socket.on('close', () => resolve()));
    // Answers are read and dropped: closing with some unread would reset the connection.
    socket
      .on('error', (error) => (this.failure ??= error))
      .setNoDelay()
      .resume();
  }

  static async open({ host, port, tls, timeout }: SenderValues, signal: AbortSignal): Promise<TcpConnection> {
    // Half open, so that `confirm` can still ask the system after the receiver has closed.
    const options = { host, port, allowHalfOpen: true };
    const socket = tls
      ? (await import('node:tls')).connect({ ...tls.options, ...options, servername: isIP(host) ? undefined : host })
      : connect(options);
    const connection = new TcpConnection(socket, timeout);
    await connection.guarded(once(socket, tls ? 'secureConnect' : 'connect'), signal);
    return connection;
  }

  get isUsable(): boolean {
    return this.socket.writable && !this.socket.readableEnded;
  }

  write(bytes: Buffer, signal: AbortSignal): Promise<void> {
    const written = new Promise<void>((resolve, reject) =>
      this.socket.write(bytes, (error) => (error ? reject(this.failure ?? error) : resolve())),
    );
    return this.guarded(written, signal);
  }

  /** Throws if the receiver is known to have thrown bytes away. An empty write brings out a reset that is unread. */
  async confirm(signal: AbortSignal): Promise<void> {
    if (this.socket.writable) await this.write(Buffer.alloc(0), signal);
    if (this.failure) throw this.failure;
  }

  async close(): Promise<void> {
    const timer = setTimeout(() => this.socket.destroy(), LINGER);
    this.socket.end();
    await this.closed;
    clearTimeout(timer);
  }

  private async guarded(work: Promise<unknown>, signal: AbortSignal): Promise<void> {
    const fail = (reason: string): void => void this.socket.destroy((this.failure ??= new Error(reason)));
    const abort = (): void => fail('The transaction was rolled back.');
    const timer =
      this.timeout > 0
        ? setTimeout(() => fail(`Nothing moved for ${formatDuration(this.timeout)}.`), this.timeout)
        : undefined;
    signal.addEventListener('abort', abort);
    if (signal.aborted) abort();
    try {
      await work;
      if (this.failure) throw this.failure;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', abort);
    }
  }
}
