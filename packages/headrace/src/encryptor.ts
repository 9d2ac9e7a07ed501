import { createCipheriv, createDecipheriv, pbkdf2Sync, randomBytes } from 'node:crypto';
import { reveal, type Secret } from '@headrace/sdk';
import type { Encryptor } from '@headrace/sdk/security';

const CIPHER = 'aes-256-gcm';
const IV_SIZE = 16;
const TAG_SIZE = 16;

/** NiFi's `NIFI_PBKDF2_AES_GCM_256`: the hex of an IV, the cipher text and a tag. */
export function encryptorFor(passphrase: Secret): Encryptor {
  let derived: Buffer | undefined;
  // Slow by design, and few flows need it.
  const key = (): Buffer => (derived ??= pbkdf2Sync(passphrase.reveal(), 'NiFi Static Salt', 160_000, 32, 'sha512'));
  return {
    encrypt(text) {
      const iv = randomBytes(IV_SIZE);
      const cipher = createCipheriv(CIPHER, key(), iv);
      return Buffer.concat([iv, cipher.update(reveal(text)), cipher.final(), cipher.getAuthTag()]).toString('hex');
    },
    decrypt(encrypted) {
      const bytes = Buffer.from(encrypted, 'hex');
      try {
        const decipher = createDecipheriv(CIPHER, key(), bytes.subarray(0, IV_SIZE), { authTagLength: TAG_SIZE });
        decipher.setAuthTag(bytes.subarray(-TAG_SIZE));
        return Buffer.concat([decipher.update(bytes.subarray(IV_SIZE, -TAG_SIZE)), decipher.final()]).toString();
      } catch {
        throw new Error('Cannot decrypt: the text was changed, or was encrypted with another sensitive.props.key.');
      }
    },
  };
}
