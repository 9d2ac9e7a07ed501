import {
  createDecipheriv,
  createHmac,
  createPrivateKey,
  getCipherInfo,
  pbkdf2Sync,
  X509Certificate,
  type KeyObject,
} from 'node:crypto';
import { UnsupportedError } from '../errors.ts';
import { Asn1 } from './asn1.ts';
import { pkcs12Derive } from './pkcs12-keys.ts';
import { decryptRc2 } from './rc2.ts';
import { PasswordError, type Store } from './store.ts';

const MOST_ROUNDS = 10_000_000;
const PLAIN_DATA = '1.2.840.113549.1.7.1';
const PBES2 = '1.2.840.113549.1.5.13';
const KEY_BAG = '1.2.840.113549.1.12.10.1.1';
const ENCRYPTED_KEY_BAG = '1.2.840.113549.1.12.10.1.2';
const CERTIFICATE_BAG = '1.2.840.113549.1.12.10.1.3';
const SEQUENCE = 0x30;

/** Digests, HMACs and ciphers, by Node's names. */
const ALGORITHMS: Readonly<Record<string, string>> = {
  '1.3.14.3.2.26': 'sha1',
  '2.16.840.1.101.3.4.2.1': 'sha256',
  '2.16.840.1.101.3.4.2.2': 'sha384',
  '2.16.840.1.101.3.4.2.3': 'sha512',
  '1.2.840.113549.2.7': 'sha1',
  '1.2.840.113549.2.9': 'sha256',
  '1.2.840.113549.2.10': 'sha384',
  '1.2.840.113549.2.11': 'sha512',
  '1.2.840.113549.3.7': 'des-ede3-cbc',
  '2.16.840.1.101.3.4.1.2': 'aes-128-cbc',
  '2.16.840.1.101.3.4.1.22': 'aes-192-cbc',
  '2.16.840.1.101.3.4.1.42': 'aes-256-cbc',
};

/** The format's own, older schemes. */
const SCHEMES: Readonly<Record<string, readonly [cipher: string, keySize: number]>> = {
  '1.2.840.113549.1.12.1.3': ['des-ede3-cbc', 24],
  '1.2.840.113549.1.12.1.4': ['des-ede-cbc', 16],
  '1.2.840.113549.1.12.1.5': ['rc2', 16],
  '1.2.840.113549.1.12.1.6': ['rc2', 5],
};

function named<T>(table: Readonly<Record<string, T>>, algorithm: Asn1): T {
  const { oid } = algorithm.at(0);
  if (table[oid]) return table[oid];
  throw new UnsupportedError(
    `it is protected by the algorithm ${oid}. Export it again with keytool's or OpenSSL's defaults`,
  );
}

/** A damaged count would keep the process busy for hours. */
function roundsOf(count: Asn1 | undefined): number {
  const rounds = count?.integer ?? 1;
  if (rounds > MOST_ROUNDS) throw new Error(`it asks for more than ${MOST_ROUNDS} rounds of key derivation`);
  return rounds;
}

function cipherOf(algorithm: Asn1, password: string | undefined): { cipher: string; key: Buffer; iv: Buffer } {
  if (algorithm.at(0).oid === PBES2) {
    const [derivation, encryption] = [algorithm.at(1, 0, 1), algorithm.at(1, 1)];
    const cipher = named(ALGORITHMS, encryption);
    const hmac = derivation.children.find(({ encoded }) => encoded[0] === SEQUENCE);
    const digest = hmac ? named(ALGORITHMS, hmac) : 'sha1';
    const { keyLength } = getCipherInfo(cipher)!;
    const key = pbkdf2Sync(password ?? '', derivation.at(0).octets, roundsOf(derivation.at(1)), keyLength, digest);
    return { cipher, key, iv: encryption.at(1).octets };
  }
  const [cipher, keySize] = named(SCHEMES, algorithm);
  const from = { digest: 'sha1', password, salt: algorithm.at(1, 0).octets, iterations: roundsOf(algorithm.at(1, 1)) };
  return { cipher, key: pkcs12Derive(from, 'key', keySize), iv: pkcs12Derive(from, 'iv', 8) };
}

function decrypt<T>(
  of: 'store' | 'key',
  algorithm: Asn1,
  data: Buffer,
  password: string | undefined,
  parse: (plain: Buffer) => T,
): T {
  const { cipher, key, iv } = cipherOf(algorithm, password);
  try {
    if (cipher === 'rc2') return parse(decryptRc2(key, iv, data));
    const decipher = createDecipheriv(cipher, key, iv);
    return parse(Buffer.concat([decipher.update(data), decipher.final()]));
  } catch {
    throw new PasswordError(of, password);
  }
}

/** Returns the password in the form that the writer used. */
function verify(mac: Asn1, contents: Buffer, given: string | undefined): string | undefined {
  const digest = named(ALGORITHMS, mac.at(0, 0));
  const expected = mac.at(0, 1).octets;
  for (const password of given ? [given] : ['', undefined]) {
    const from = { digest, password, salt: mac.at(1).octets, iterations: roundsOf(mac.children[2]) };
    const key = pkcs12Derive(from, 'mac', expected.length);
    if (createHmac(digest, key).update(contents).digest().equals(expected)) return password;
  }
  throw new PasswordError('store', given);
}

export const isPkcs12 = (bytes: Buffer): boolean =>
  bytes[0] === SEQUENCE && bytes.subarray(2, 9).includes(Buffer.of(2, 1, 3, SEQUENCE));

/** Node reads PKCS12 only into a TLS context, which client libraries do not take, and never as a trust store. */
export function readPkcs12(bytes: Buffer, given: string | undefined): Store {
  const file = new Asn1(bytes);
  const contents = file.at(1, 1, 0).octets;
  const mac = file.children[2];
  const password = mac ? verify(mac, contents, given) : given;
  const bagsIn = (plain: Buffer): Asn1[] => new Asn1(plain).children;
  const bags = bagsIn(contents).flatMap((part) =>
    part.at(0).oid === PLAIN_DATA
      ? bagsIn(part.at(1, 0).octets)
      : decrypt('store', part.at(1, 0, 1, 1), part.at(1, 0, 1, 2).octets, password, bagsIn),
  );

  const store: Store = { keys: [], certificates: [] };
  const parseKey = (key: Buffer): KeyObject => createPrivateKey({ key, format: 'der', type: 'pkcs8' });
  for (const bag of bags) {
    const [kind, value] = [bag.at(0).oid, bag.at(1, 0)];
    if (kind === CERTIFICATE_BAG) store.certificates.push(new X509Certificate(value.at(1, 0).octets));
    else if (kind === KEY_BAG) store.keys.push(() => parseKey(value.encoded));
    else if (kind === ENCRYPTED_KEY_BAG)
      store.keys.push((own) => decrypt('key', value.at(0), value.at(1).octets, own || password, parseKey));
  }
  return store;
}
