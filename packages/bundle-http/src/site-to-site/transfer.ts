import type { Content, Transaction } from '@headrace/sdk';
import { describeStatus, jsonOf, type HttpResponse, type Send } from '../client/exchange.ts';
import { headerValue } from '../headers.ts';

const CONFIRM = 12;
const FINISHED = 13;
const FINISHED_BUT_FULL = 14;
const CANCEL = 15;
const BAD_CHECKSUM = 19;

export function refusal(response: HttpResponse): Error {
  const { message, responseCode } = jsonOf(response);
  const reason = responseCode === BAD_CHECKSUM ? 'The data was damaged on its way' : message;
  return new Error(`${describeStatus(response)}${typeof reason === 'string' ? `: ${reason}` : '.'}`);
}

/** A transaction on the remote NiFi, which is kept alive until it is confirmed or cancelled. */
export class Transfer {
  readonly url: URL;
  private readonly send: Send;
  private readonly heartbeat: NodeJS.Timeout;

  private constructor(send: Send, url: URL, secondsToLive: number) {
    this.send = send;
    this.url = url;
    // If a beat is lost for good, confirming fails and says so.
    const beat = (): void => void send({ method: 'PUT', url, headers: [] }).catch(() => {});
    this.heartbeat = setInterval(beat, (secondsToLive * 1000) / 3).unref();
  }

  static async begin(send: Send, portUrl: string, transaction: Transaction): Promise<Transfer> {
    const response = await send({ method: 'POST', url: new URL(`${portUrl}/transactions`), headers: [], transaction });
    const location = headerValue(response.headers, 'location');
    if (response.status !== 201 || !location) throw refusal(response);
    const secondsToLive = Number(headerValue(response.headers, 'x-nifi-site-to-site-server-transaction-ttl')) || 30;
    // Behind a proxy, the host in the location may be one that only the remote knows.
    return new Transfer(send, new URL(`${portUrl}/transactions/${location.split('/').at(-1)}`), secondsToLive);
  }

  async upload(body: Content, checksum: number, transaction: Transaction): Promise<void> {
    const headers = ['Content-Type', 'application/octet-stream', 'Accept', 'text/plain'];
    const response = await this.send({ method: 'POST', url: this.dataUrl, headers, body, transaction });
    if (response.status !== 202) throw refusal(response);
    if (response.content.text().trim() !== String(checksum))
      throw new Error(`The data was damaged on its way to ${this.url.host}.`);
  }

  /** Undefined if the port has nothing, which also ends the transfer. */
  async download(transaction: Transaction): Promise<Content | undefined> {
    const response = await this.send({ method: 'GET', url: this.dataUrl, headers: ['Accept', '*/*'], transaction });
    if (response.status !== 200 && response.status !== 202) throw refusal(response);
    if (response.status === 202 && response.content.size > 0) return response.content;
    clearInterval(this.heartbeat);
    return undefined;
  }

  /** The remote then queues what we sent, or lets go of what we took, for which it wants the checksum. */
  async confirm(checksum?: number): Promise<void> {
    const response = await this.end(`${CONFIRM}${checksum === undefined ? '' : `&checksum=${checksum}`}`);
    const accepted: unknown[] = checksum === undefined ? [FINISHED, FINISHED_BUT_FULL] : [CONFIRM];
    if (response.status !== 200 || !accepted.includes(jsonOf(response).responseCode)) throw refusal(response);
  }

  /** It never fails: a transfer that the remote hears no more of expires. */
  async cancel(): Promise<void> {
    await this.end(`${CANCEL}`).catch(() => {});
  }

  private get dataUrl(): URL {
    return new URL(`${this.url.href}/flow-files`);
  }

  private end(code: string): Promise<HttpResponse> {
    clearInterval(this.heartbeat);
    return this.send({ method: 'DELETE', url: new URL(`?responseCode=${code}`, this.url), headers: [] });
  }
}
