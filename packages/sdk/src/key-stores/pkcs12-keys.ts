import { hash } from 'node:crypto';
import { utf16be } from './store.ts';

const PURPOSES = { key: 1, iv: 2, mac: 3 };

export interface Pkcs12Derivation {
  readonly digest: string;
  /** Without one, no bytes are hashed; an empty one still has its terminator. Writers differ in which they use. */
  readonly password: string | undefined;
  readonly salt: Buffer;
  readonly iterations: number;
}

/** Key material from a password, by appendix B of RFC 7292. */
export function pkcs12Derive(
  { digest, password, salt, iterations }: Pkcs12Derivation,
  purpose: keyof typeof PURPOSES,
  size: number,
): Buffer {
  const block = /384|512/.test(digest) ? 128 : 64;
  const repeated = (bytes: Buffer): Buffer => Buffer.alloc(Math.ceil(bytes.length / block) * block, bytes);
  const secret = utf16be(password === undefined ? '' : `${password}\0`);
  const input = Buffer.concat([Buffer.alloc(block, PURPOSES[purpose]), repeated(salt), repeated(secret)]);
  const output = Buffer.alloc(size);
  for (let filled = 0; filled < size;) {
    let part: Buffer = input;
    for (let round = 0; round < iterations; round++) part = hash(digest, part, 'buffer');
    filled += part.copy(output, filled);
    const addend = repeated(part);
    for (let start = block; start < input.length; start += block) {
      for (let i = block - 1, carry = 1; i >= 0; i--, carry >>= 8)
        input[start + i] = carry += input[start + i]! + addend[i]!;
    }
  }
  return output;
}
