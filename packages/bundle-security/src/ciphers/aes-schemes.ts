import { randomBytes } from 'node:crypto';
import { memoize } from '@headrace/expression';
import type { Secret } from '@headrace/sdk';
import type { Keying, Scheme } from './cipher.ts';
import { deriveKeys, newSalt, type Derivation, type DerivedKeys } from './key-derivation.ts';

const AFTER_SALT = Buffer.from('NiFiSALT');
const AFTER_IV = Buffer.from('NiFiIV');
const IV_SIZE = 16;

export interface AesMode {
  readonly mode: 'gcm' | 'ctr' | 'cbc';
  readonly isPadded: boolean;
}

/** `[salt NiFiSALT] iv NiFiIV`. */
interface Header {
  readonly header: Buffer;
  readonly salt: Buffer | undefined;
  readonly iv: Buffer;
}

function newHeader(salt?: Buffer): Header {
  const iv = randomBytes(IV_SIZE);
  return { salt, iv, header: Buffer.concat([...(salt ? [salt, AFTER_SALT] : []), iv, AFTER_IV]) };
}

function readHeader(start: Buffer): Header {
  const ivEnd = start.indexOf(AFTER_IV, IV_SIZE);
  if (ivEnd < 0) throw new Error('The content was not encrypted in this way: it has no "NiFiIV" header.');
  const saltEnd = start.subarray(0, ivEnd).indexOf(AFTER_SALT);
  return {
    salt: saltEnd < 0 ? undefined : start.subarray(0, saltEnd),
    iv: start.subarray(saltEnd < 0 ? 0 : saltEnd + AFTER_SALT.length, ivEnd),
    header: start.subarray(0, ivEnd + AFTER_IV.length),
  };
}

function keying(
  { mode, isPadded }: AesMode,
  { header, iv }: Header,
  keys: Partial<DerivedKeys> & { keys: Buffer[] },
): Keying {
  return { ...keys, cipher: `aes-${keys.keys[0]!.length * 8}-${mode}`, isPadded, header, iv };
}

export const isHexKey = (key: Secret): boolean => /^(?:[\da-f]{16}){2,4}$/i.test(key.reveal().trim());

export function rawKeyScheme(aes: AesMode, hexKey: Secret): Scheme {
  const keys = { keys: [Buffer.from(hexKey.reveal().trim(), 'hex')] };
  return { fresh: () => keying(aes, newHeader(), keys), read: (start) => keying(aes, readHeader(start), keys) };
}

/** Deriving a key is slow by design, so one salt serves all that a processor encrypts. Each content has its own IV. */
export function passwordScheme(aes: AesMode, password: string, derivation: Derivation = 'ARGON2'): Scheme {
  const ownSalt = newSalt(derivation);
  const keysFor = memoize((salt: string) => deriveKeys(password, Buffer.from(salt, 'latin1')));
  async function withKeys(header: Header): Promise<Keying> {
    if (!header.salt)
      throw new Error('The content was encrypted with a raw key, not a password: it has no "NiFiSALT" header.');
    return keying(aes, header, await keysFor(header.salt.toString('latin1')));
  }
  return { fresh: () => withKeys(newHeader(ownSalt)), read: (start) => withKeys(readHeader(start)) };
}
