import { getCipherInfo, hash, randomBytes } from 'node:crypto';
import { pkcs12Derive } from '@headrace/sdk/key-stores';
import type { Keying, Scheme } from './cipher.ts';

const SALTED = Buffer.from('Salted__');
const OPENSSL_SALT_SIZE = 8;

interface Inputs {
  readonly password: string;
  readonly salt: Buffer;
  readonly iterations: number;
}

/** The key followed by the IV. */
type Derive = (inputs: Inputs, keySize: number, ivSize: number) => Buffer;

/** OpenSSL's `EVP_BytesToKey`, which Java's provider runs once whatever the count. */
const openSsl: Derive = ({ password, salt }, keySize, ivSize) => {
  const parts: Buffer[] = [];
  while (parts.length * 16 < keySize + ivSize)
    parts.push(hash('md5', Buffer.concat([...parts.slice(-1), Buffer.from(password, 'latin1'), salt]), 'buffer'));
  return Buffer.concat(parts);
};

const pkcs12 =
  (digest: string): Derive =>
  (inputs, keySize, ivSize) =>
    Buffer.concat([
      pkcs12Derive({ ...inputs, digest }, 'key', keySize),
      pkcs12Derive({ ...inputs, digest }, 'iv', ivSize),
    ]);

/** PBKDF1. Node has DES only as triple DES, which with one key three times is the same. */
const singleDes =
  (digest: string): Derive =>
  ({ password, salt, iterations }) => {
    let bytes: Buffer = Buffer.concat([Buffer.from(password, 'latin1'), salt]);
    for (let round = 0; round < iterations; round++) bytes = hash(digest, bytes, 'buffer');
    return Buffer.concat([Buffer.alloc(24, bytes.subarray(0, 8)), bytes.subarray(8, 16)]);
  };

export const LEGACY_ALGORITHMS = {
  MD5_128AES: ['aes-128-cbc', openSsl],
  MD5_192AES: ['aes-192-cbc', openSsl],
  MD5_256AES: ['aes-256-cbc', openSsl],
  SHA_128AES: ['aes-128-cbc', pkcs12('sha1')],
  SHA_192AES: ['aes-192-cbc', pkcs12('sha1')],
  SHA_256AES: ['aes-256-cbc', pkcs12('sha1')],
  SHA256_128AES: ['aes-128-cbc', pkcs12('sha256')],
  SHA256_192AES: ['aes-192-cbc', pkcs12('sha256')],
  SHA256_256AES: ['aes-256-cbc', pkcs12('sha256')],
  SHA_2KEYTRIPLEDES: ['des-ede-cbc', pkcs12('sha1')],
  SHA_3KEYTRIPLEDES: ['des-ede3-cbc', pkcs12('sha1')],
  MD5_DES: ['des-ede3-cbc', singleDes('md5')],
  SHA1_DES: ['des-ede3-cbc', singleDes('sha1')],
} as const;

export type LegacyAlgorithm = keyof typeof LEGACY_ALGORITHMS;

/** The IV comes from the password and the salt, so every content gets a new salt. */
export function legacyScheme(algorithm: LegacyAlgorithm, password: string, format: 'nifi' | 'openssl'): Scheme {
  const [cipher, derive] = LEGACY_ALGORITHMS[algorithm];
  const { keyLength, ivLength = 0 } = getCipherInfo(cipher)!;
  const [marker, saltSize, iterations] =
    format === 'nifi' ? [Buffer.alloc(0), ivLength, 1000] : [SALTED, OPENSSL_SALT_SIZE, 1];

  function keying(header: Buffer): Keying {
    const salt = header.subarray(marker.length);
    const material = derive({ password, salt, iterations }, keyLength, ivLength);
    const iv = material.subarray(keyLength, keyLength + ivLength);
    return { cipher, isPadded: true, keys: [material.subarray(0, keyLength)], iv, header, salt };
  }

  return {
    fresh: () => keying(Buffer.concat([marker, randomBytes(saltSize)])),
    // `openssl enc -nosalt` writes no header.
    read: (start) => keying(start.subarray(0, start.indexOf(marker) === 0 ? marker.length + saltSize : 0)),
  };
}
