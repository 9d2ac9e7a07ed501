import type { KeyObject, X509Certificate } from 'node:crypto';

/** What a key store holds, whatever its format. */
export interface Store {
  /** In the order of the file. Keys are decrypted on demand, as a trust store's user needs none of them. */
  readonly keys: ((password: string | undefined) => KeyObject)[];
  readonly certificates: X509Certificate[];
}

/** A password is wrong, or is needed and missing. */
export class PasswordError extends Error {
  readonly isMissing: boolean;

  constructor(of: 'store' | 'key', password: string | undefined) {
    super(password ? `the ${of}'s password is wrong` : `the ${of} needs a password`);
    this.isMissing = !password;
  }
}

export const utf16be = (text: string): Buffer => Buffer.from(text, 'utf16le').swap16();
