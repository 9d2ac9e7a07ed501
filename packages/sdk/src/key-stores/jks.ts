import { createPrivateKey, hash, X509Certificate, type KeyObject } from 'node:crypto';
import { Asn1 } from './asn1.ts';
import { PasswordError, utf16be, type Store } from './store.ts';

const MAGIC = Buffer.from('feedfeed', 'hex');
const KEY_ENTRY = 1;
const DIGEST_SIZE = 20;
/** Part of the format: it is hashed between the password and the contents. */
const WHITENER = Buffer.from('Mighty Aphrodite');

const sha1 = (...parts: Buffer[]): Buffer => hash('sha1', Buffer.concat(parts), 'buffer');

/** A key is a salt, the key XORed with a chain of digests, and a checksum. */
function recoverKey(entry: Buffer, password: string | undefined): KeyObject {
  const secret = utf16be(password ?? '');
  const data = new Asn1(entry).at(1).octets;
  const key = Buffer.from(data.subarray(DIGEST_SIZE, -DIGEST_SIZE));
  let pad = data.subarray(0, DIGEST_SIZE);
  for (let i = 0; i < key.length; i++) {
    if (i % DIGEST_SIZE === 0) pad = sha1(secret, pad);
    key[i]! ^= pad[i % DIGEST_SIZE]!;
  }
  if (!sha1(secret, key).equals(data.subarray(-DIGEST_SIZE))) throw new PasswordError('key', password);
  return createPrivateKey({ key, format: 'der', type: 'pkcs8' });
}

export const isJks = (bytes: Buffer): boolean => bytes.subarray(0, 4).equals(MAGIC);

/** As in Java, certificates can be read without the password, which then goes unchecked. */
export function readJks(bytes: Buffer, password: string | undefined): Store {
  let at = MAGIC.length;
  const take = (size: number): Buffer => bytes.subarray(at, (at += size));
  const integer = (): number => take(4).readUInt32BE();
  const skipText = (): unknown => take(take(2).readUInt16BE());

  const store: Store = { keys: [], certificates: [] };
  const version = integer();
  for (let entries = integer(); entries > 0; entries--) {
    const hasKey = integer() === KEY_ENTRY;
    skipText(); // The alias,
    take(8); // and when it was added.
    if (hasKey) {
      const entry = take(integer());
      store.keys.push((own) => recoverKey(entry, own));
    }
    for (let chain = hasKey ? integer() : 1; chain > 0; chain--) {
      if (version > 1) skipText();
      store.certificates.push(new X509Certificate(take(integer())));
    }
  }
  if (password && !sha1(utf16be(password), WHITENER, bytes.subarray(0, at)).equals(take(DIGEST_SIZE)))
    throw new PasswordError('store', password);
  return store;
}
