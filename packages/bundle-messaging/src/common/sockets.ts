import { once } from 'node:events';
import { connect, isIP } from 'node:net';
import type { Duplex } from 'node:stream';
import { describeError, type TlsContext } from '@headrace/sdk';

export const CONNECT_TIMEOUT = 30_000;
const CLOSE_TIMEOUT = 10_000;

export interface Address {
  readonly host: string;
  readonly port: number;
}

const addressText = ({ host, port }: Address): string => `${isIP(host) === 6 ? `[${host}]` : host}:${port}`;

export function addressOf({ hostname, port }: URL, defaultPort: number): Address {
  if (hostname === '') throw new Error('expected a host name');
  return { host: hostname.replace(/^\[|\]$/g, ''), port: port === '' ? defaultPort : Number(port) };
}

export const tlsOptions = ({ host }: Address, tls: TlsContext | undefined): object => ({
  ...tls?.options,
  servername: isIP(host) ? undefined : host,
});

export async function openSocket(address: Address, tls: object | undefined, signal: AbortSignal): Promise<Duplex> {
  const { host, port } = address;
  const socket = tls ? (await import('node:tls')).connect({ ...tls, host, port }) : connect(port, host);
  try {
    await once(socket, tls ? 'secureConnect' : 'connect', { signal });
    return socket.setNoDelay(true).setKeepAlive(true, 60_000);
  } catch (error) {
    socket.destroy();
    throw error;
  }
}

/** Tries each broker in turn. */
export async function firstReachable<A extends Address, T>(
  addresses: readonly A[],
  open: (address: A) => Promise<T>,
): Promise<T> {
  const reasons: string[] = [];
  for (const address of addresses) {
    try {
      return await open(address);
    } catch (error) {
      reasons.push(`${addressText(address)}: ${describeError(error)}`);
    }
  }
  throw new Error(`Cannot connect to ${reasons.join('; nor to ')}`);
}

/** Waits for the broker to hang up, which shows that it has read our last acknowledgements. */
export async function untilClosed(socket: Duplex): Promise<void> {
  if (!socket.destroyed) await once(socket, 'close', { signal: AbortSignal.timeout(CLOSE_TIMEOUT) }).catch(() => {});
  socket.destroy();
}

/** The broker is out of reach, through no fault of any message. */
export class Outage extends Error {}

export const connectionLost = (address: Address, cause: unknown): Outage =>
  new Outage(`The connection to ${addressText(address)} has ended`, { cause });
