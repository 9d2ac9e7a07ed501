import { errorCode, formatDuration } from '@headrace/sdk';
import type { Client } from 'ssh2';
import { refusal, type RefusalCode } from '../remote/session.ts';

const IDLE = 30_000;
const REFUSALS: Readonly<Record<number, RefusalCode>> = { 2: 'remote-missing', 3: 'remote-denied' };

export type Done<T> = (error: Error | null | undefined, result?: T) => void;

/** The open requests of a connection. It ends the connection, and fails them all, if answers stop or none is wanted. */
export class Requests {
  failure: Error | undefined;
  private readonly client: Client;
  private readonly timeout: number;
  private readonly open = new Set<(error: Error) => void>();
  private timer: NodeJS.Timeout | undefined;

  constructor(client: Client, timeout: number) {
    this.client = client;
    this.timeout = timeout;
    client.on('error', (error) => this.end(error)).on('close', () => this.end());
  }

  /** `action` completes "Cannot …". Without one it is the login, which has a time limit of its own. */
  ask<T>(action: string | undefined, send: (done: Done<T>) => void): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      const done: Done<T> = (error, result) => {
        if (!this.open.delete(reject)) return;
        this.watch();
        const code = errorCode(error);
        if (!error) resolve(result!);
        else if (typeof code === 'number')
          reject(refusal(REFUSALS[code] ?? 'remote-refused', `Cannot ${action}`, error));
        else reject(action ? new Error(`Cannot ${action}`, { cause: error }) : error);
      };
      this.open.add(reject);
      if (action && this.open.size === 1) this.watch();
      try {
        send(done);
      } catch (error) {
        done(error as Error);
      }
    });
  }

  end(cause: unknown = new Error('The connection was closed.')): void {
    if (this.failure) return;
    this.failure = cause as Error;
    clearTimeout(this.timer);
    for (const reject of this.open) reject(this.failure);
    this.open.clear();
    this.client.end().destroy();
  }

  private watch(): void {
    clearTimeout(this.timer);
    if (this.open.size === 0) this.timer = setTimeout(() => this.end(), IDLE);
    else if (this.timeout > 0)
      this.timer = setTimeout(
        () => this.end(new Error(`The server has not answered for ${formatDuration(this.timeout)}.`)),
        this.timeout,
      );
  }
}
