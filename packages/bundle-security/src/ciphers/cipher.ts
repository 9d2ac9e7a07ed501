import { createCipheriv, createDecipheriv, type CipherGCM, type DecipherGCM } from 'node:crypto';
import type { Content, ContentWriter, ProcessorContext } from '@headrace/sdk';
import { transcode } from '../transcode.ts';

const TAG_SIZE = 16;

/** All that is needed to encrypt or decrypt one content. */
export interface Keying {
  /** By Node's name. */
  readonly cipher: string;
  readonly isPadded: boolean;
  /** Encryption uses the first. Decryption tries each. */
  readonly keys: readonly Buffer[];
  readonly iv: Buffer;
  /** What comes before the cipher text. */
  readonly header: Buffer;
  readonly salt?: Buffer;
  /** The salt with the function's parameters, for those that spell them out. */
  readonly saltText?: string;
}

/** A way to get keys, and its header. */
export interface Scheme {
  fresh(): Keying | Promise<Keying>;
  /** `start` is the first bytes of the encrypted content. */
  read(start: Buffer): Keying | Promise<Keying>;
}

export const LONGEST_HEADER = 256;

export function* encrypt(content: Content, keying: Keying, writer: ContentWriter): Generator<void, Content> {
  const cipher = createCipheriv(keying.cipher, keying.keys[0]!, keying.iv).setAutoPadding(keying.isPadded);
  const tag = (): Buffer[] => (keying.cipher.endsWith('gcm') ? [(cipher as CipherGCM).getAuthTag()] : []);
  writer.writeBytes(keying.header);
  return yield* transcode(
    content,
    { update: (chunk) => cipher.update(chunk), final: () => Buffer.concat([cipher.final(), ...tag()]) },
    writer,
  );
}

/** Nothing comes out unless all of the content decrypts. */
export function* decrypt(content: Content, keying: Keying, context: ProcessorContext): Generator<void, Content> {
  const { cipher, keys, iv, header, isPadded } = keying;
  const end = content.size - (cipher.endsWith('gcm') ? TAG_SIZE : 0);
  if (end < header.length) throw new Error('The encrypted content is cut short.');
  let cause: unknown;
  for (const key of keys) {
    const decipher = createDecipheriv(cipher, key, iv).setAutoPadding(isPadded);
    if (end < content.size) (decipher as DecipherGCM).setAuthTag(content.slice(end).bytes());
    try {
      return yield* transcode(content.slice(header.length, end), decipher, context.newContent());
    } catch (error) {
      cause = error;
    }
  }
  throw new Error('Cannot decrypt: the key or password is wrong, or the content is damaged', { cause });
}
