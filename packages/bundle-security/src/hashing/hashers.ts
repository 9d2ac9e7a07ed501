import { createHash, hash } from 'node:crypto';
import { digestNamed } from '@headrace/expression';
import { property } from '@headrace/sdk';

const ALGORITHMS = [
  'MD2',
  'MD5',
  'SHA-1',
  'SHA-224',
  'SHA-256',
  'SHA-384',
  'SHA-512',
  'SHA-512/224',
  'SHA-512/256',
  'SHA3-224',
  'SHA3-256',
  'SHA3-384',
  'SHA3-512',
  'BLAKE2-160',
  'BLAKE2-256',
  'BLAKE2-384',
  'BLAKE2-512',
];

export const algorithmProperty = property.oneOf('Hash Algorithm', ALGORITHMS, {
  default: 'SHA-256',
  formerly: 'hash_algorithm',
});

/** Digests are in lower-case hexadecimal. */
export interface Hasher {
  of(bytes: Buffer): string;
  /** For content in pieces, one content at a time. MD2 has none. */
  start?(): { update(chunk: Buffer): unknown; digest(encoding: 'hex'): string };
}

export async function hasherFor(algorithm: string): Promise<Hasher> {
  if (algorithm === 'MD2') return { of: (bytes) => digestNamed(algorithm)(bytes).toString('hex') };
  const blakeBits = /^BLAKE2-(160|256|384)$/.exec(algorithm)?.[1];
  if (blakeBits) {
    // Node has BLAKE2b only at its full length, and a shorter digest is not a prefix of that.
    const blake = await (await import('hash-wasm')).createBLAKE2b(Number(blakeBits));
    return { of: (bytes) => blake.init().update(bytes).digest('hex'), start: () => blake.init() };
  }
  const name = algorithm.replace('BLAKE2-', 'BLAKE2b').replace('SHA-', 'SHA').replace('/', '-');
  return { of: (bytes) => hash(name, bytes), start: () => createHash(name) };
}
