import { hash, pbkdf2, randomBytes, scrypt, type ScryptOptions } from 'node:crypto';
import { promisify } from 'node:util';

export type Derivation = 'ARGON2' | 'BCRYPT' | 'PBKDF2' | 'SCRYPT';

export interface DerivedKeys {
  readonly keys: Buffer[];
  readonly salt: Buffer;
  readonly saltText?: string;
}

export const PBKDF2_ITERATIONS = 160_000;
const KEY_SIZE = 16;
const GIGABYTE = 2 ** 30;

const ARGON2 = /^\$argon2id\$v=19\$m=(\d+),t=(\d+),p=(\d+)\$([\w+/]{22})\$?$/;
const BCRYPT = /^\$2\w\$(\d\d)\$([\w./]{22})/;
const SCRYPT = /^\$s0\$([\da-f]{5,8})\$([\w+/]{12,44})/;
const BASE64_DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const BCRYPT_DIGITS = `./${BASE64_DIGITS.slice(0, -2)}`;

const translate = (text: string, from: string, to: string): string =>
  text.replace(/./g, (digit) => to.charAt(from.indexOf(digit)));

/** A salt as it stands in a header, with NiFi's default costs. */
export function newSalt(derivation: Derivation): Buffer {
  const salt = randomBytes(16);
  const digits = salt.toString('base64').replaceAll('=', '');
  if (derivation === 'ARGON2') return Buffer.from(`$argon2id$v=19$m=65536,t=5,p=8$${digits}`);
  if (derivation === 'BCRYPT') return Buffer.from(`$2a$12$${translate(digits, BASE64_DIGITS, BCRYPT_DIGITS)}`);
  return derivation === 'SCRYPT' ? Buffer.from(`$s0$e0801$${digits}`) : salt;
}

/** The costs come with the data, which must not be able to stall the flow. */
function limitCost(isBearable: boolean, saltText: string): void {
  if (!isBearable) throw new Error(`The content asks for a key derivation that costs too much: ${saltText}`);
}

async function byArgon2(password: string, [saltText, ...parts]: RegExpExecArray): Promise<DerivedKeys> {
  const [memorySize = 0, iterations = 0, parallelism = 0] = parts.map(Number);
  limitCost(memorySize * 1024 <= GIGABYTE && memorySize * 1024 * iterations <= 8 * GIGABYTE, saltText);
  const salt = Buffer.from(parts[3]!, 'base64');
  const { argon2id } = await import('hash-wasm');
  const key = await argon2id({
    password,
    salt,
    memorySize,
    iterations,
    parallelism,
    hashLength: KEY_SIZE,
    outputType: 'binary',
  });
  return { keys: [Buffer.from(key)], salt, saltText };
}

async function byBcrypt(password: string, [saltText, cost, digits]: RegExpExecArray): Promise<DerivedKeys> {
  limitCost(Number(cost) <= 16, saltText);
  const salt = Buffer.from(translate(digits!, BCRYPT_DIGITS, BASE64_DIGITS), 'base64');
  const { bcrypt } = await import('hash-wasm');
  const encoded = await bcrypt({ password, salt, costFactor: Number(cost), outputType: 'encoded' });
  // Before 1.12, NiFi digested the cost and the salt along with the hash.
  const keys = [encoded.slice(saltText.length), encoded].map((text) =>
    hash('sha512', text, 'buffer').subarray(0, KEY_SIZE),
  );
  return { keys, salt, saltText };
}

async function byScrypt(password: string, [saltText, costs, digits]: RegExpExecArray): Promise<DerivedKeys> {
  const packed = parseInt(costs!, 16);
  const [N, r, p] = [2 ** (packed >>> 16), (packed >> 8) & 0xff, packed & 0xff];
  limitCost(128 * N * r * p <= GIGABYTE, saltText);
  const salt = Buffer.from(digits!, 'base64');
  const derive = promisify<string, Buffer, number, ScryptOptions, Buffer>(scrypt);
  return { keys: [await derive(password, salt, KEY_SIZE, { N, r, p, maxmem: 2 * GIGABYTE })], salt, saltText };
}

/** The salt's form tells the function. PBKDF2's is the only one that is bare bytes. */
export async function deriveKeys(password: string, salt: Buffer): Promise<DerivedKeys> {
  for (const [form, derive] of [
    [ARGON2, byArgon2],
    [BCRYPT, byBcrypt],
    [SCRYPT, byScrypt],
  ] as const) {
    const match = form.exec(salt.toString('latin1'));
    if (match) return derive(password, match);
  }
  return { keys: [await promisify(pbkdf2)(password, salt, PBKDF2_ITERATIONS, KEY_SIZE, 'sha512')], salt };
}
