import { quote } from '../errors.ts';
import { prepared, required } from '../operands.ts';
import type { Method, Methods } from './define.ts';
import { utf8Bytes } from './escapes.ts';
import { md2 } from './md2.ts';
import { rewriting } from './shapes.ts';

const ALGORITHM = /^(?:MD5|SHA(?:-?1)?|SHA-?(?:224|256|384|512(?:\/224|\/256)?)|SHA3-(?:224|256|384|512))$/i;

/** By Java's name for the algorithm. */
export function digestNamed(name: string): (data: Buffer) => Buffer {
  if (name.toUpperCase() === 'MD2') return md2;
  if (!ALGORITHM.test(name)) throw new Error(`${quote(name)} is not a hash algorithm. Use one such as SHA-256 or MD5`);
  const opensslName = name.replace(/^SHA$/i, 'SHA1').replace(/^SHA-/i, 'SHA').replace('/', '-');
  const { createHash } = process.getBuiltinModule('node:crypto');
  return (data) => createHash(opensslName).update(data).digest();
}

const GROUP_WIDTHS = [8, 4, 4, 4, 12];

/** Like Java, it takes groups that lack their leading zeros. */
export function uuidBytes(uuid: string): Buffer {
  if (uuid.length > 36 || !/^[\da-f]+(?:-[\da-f]+){4}$/i.test(uuid)) throw new Error(`${quote(uuid)} is not a UUID`);
  const groups = uuid.split('-').map((group, index) => group.padStart(12, '0').slice(-GROUP_WIDTHS[index]!));
  return Buffer.from(groups.join(''), 'hex');
}

export function nameBasedUuid(version: 3 | 5, name: string, namespace?: Buffer | null): string {
  const digest = digestNamed(version === 3 ? 'MD5' : 'SHA-1');
  const hash = digest(Buffer.concat([namespace ?? Buffer.alloc(16), utf8Bytes(name)]));
  hash[6] = (hash[6]! & 0x0f) | (version << 4);
  hash[8] = (hash[8]! & 0x3f) | 0x80;
  return hash.toString('hex', 0, 16).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

const uuidMethod = (version: 3 | 5): Method =>
  rewriting([prepared(uuidBytes)], (name, namespace) => nameBasedUuid(version, name, namespace));

export const digestMethods: Methods = {
  hash: rewriting([required(prepared(digestNamed), 'algorithm')], (value, digest) =>
    digest(utf8Bytes(value)).toString('hex'),
  ),
  UUID3: uuidMethod(3),
  UUID5: uuidMethod(5),
};
