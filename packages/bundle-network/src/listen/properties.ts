import { isIP } from 'node:net';
import { networkInterfaces } from 'node:os';
import { property, TlsContext, type Values } from '@headrace/sdk';
import { charset, PORT_RANGE, unescaped } from '../properties.ts';

export const LISTENER = {
  input: 'forbidden',
  effect: 'reads',
  source: { listens: true, replays: false },
} as const;

export const NO_REPLAY =
  'Messages are kept across a rollback, and on disk across a clean stop. A sender gets no acknowledgement, so what is not yet committed at a crash cannot be read again.';

export const KEEPS_MESSAGES = 'Messages survive a rollback and a clean stop. NiFi loses them.';

export const FRAMING_DIFFERENCES = [
  'Over TCP, a last message without a delimiter is delivered when its sender closes the connection. NiFi drops it.',
  'A message that is longer than Receive Buffer Size, or is cut off by a broken connection, is parked. NiFi drops it.',
];

export const portOptions = { ...PORT_RANGE, required: true, expressions: 'environment' } as const;

export const port = property.integer('Port', { ...portOptions, description: 'The port to listen on.' });

function parseDelimiter(text: string): string {
  if (text === '') throw new Error('expected at least one character');
  return unescaped(text);
}

export const listenerProperties = {
  networkInterface: property.text('Local Network Interface', {
    expressions: 'environment',
    description: 'The name of the interface to listen on, or an address; unset, all.',
  }),
  capacity: property.integer('Max Size of Message Queue', {
    default: '10000',
    min: 1,
    description: 'While this many messages, or 64 MB, are waiting, TCP senders are held up and datagrams are dropped.',
  }),
  batchSize: property.integer('Max Batch Size', {
    default: '1',
    min: 1,
    description: 'The most messages in a FlowFile. They are all from one sender.',
  }),
  delimiter: property.parsed('Batching Message Delimiter', parseDelimiter, {
    default: '\\n',
    formerly: 'Message Delimiter',
    description: 'Ends a message over TCP, and stands between those of a FlowFile. Write `\\n`, `\\r` and `\\t` so.',
  }),
  charset,
  maxSize: property.dataSize('Receive Buffer Size', {
    default: '65507 B',
    description: 'The longest message over TCP. A datagram is always taken whole.',
  }),
  socketBuffer: property.dataSize('Max Size of Socket Buffer', {
    default: '1 MB',
    description: 'How much the system is asked to hold of datagrams that are not yet read.',
  }),
};

export type ListenerValues = Values<typeof listenerProperties>;

export const tcpProperties = {
  tls: property.service('SSL Context Service', TlsContext, { description: 'Takes only TLS connections.' }),
  clientAuth: property.oneOf('Client Auth', ['WANT', 'REQUIRED', 'NONE'], {
    default: 'REQUIRED',
    when: { tls: [] },
    description: 'Whether senders must show a certificate. One that is shown must be trusted.',
  }),
  idleTimeout: property.duration('Idle Connection Timeout', {
    default: '0 seconds',
    formerly: 'idle-timeout',
    description: 'Closes a connection that is silent for this long. Zero is never.',
  }),
  threads: property.tuning('Worker Threads', {
    formerly: ['Max Number of TCP Connections', 'Max Number of Worker Threads'],
  }),
};

export type TcpValues = ListenerValues & Omit<Values<typeof tcpProperties>, 'dynamic'>;

/** Undefined stands for every address. */
export function addressOf(networkInterface: string | undefined): string | undefined {
  const name = networkInterface?.trim();
  if (!name || isIP(name)) return name || undefined;
  const all = networkInterfaces();
  const found = all[name]?.find(({ family }) => family === 'IPv4') ?? all[name]?.[0];
  if (!found) throw new Error(`There is no network interface "${name}". There are: ${Object.keys(all).join(', ')}.`);
  return found.address;
}

/** Without the byte order mark that some charsets put first. */
export function delimiterBytes({ charset, delimiter }: ListenerValues): Buffer {
  const encode = charset.encoder();
  encode(delimiter);
  return encode(delimiter);
}
