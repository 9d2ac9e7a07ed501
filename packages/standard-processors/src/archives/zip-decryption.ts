import { createCipheriv, createHmac, pbkdf2Sync } from 'node:crypto';
import { crc32 } from 'node:zlib';
import type { Content } from '@headrace/sdk';
import { blocksOf, notZip, type ZipEntry, zip } from '@headrace/sdk/archives';

const PIECE_SIZE = 64 * 1024;
const CLASSIC_HEADER_SIZE = 12;
const AES_BLOCK = 16;
const SIGNATURE_SIZE = 10;

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => ~crc32(Buffer.of(byte), 0xffffffff));

const wrongPassword = ({ name }: ZipEntry): Error => new Error(`The Password does not open "${name}".`);

/** PKWARE's original cipher. */
export function* decryptClassic(data: Content, entry: ZipEntry, password: string): Generator<Uint8Array, void> {
  let [first, second, third] = [0x12345678, 0x23456789, 0x34567890];
  function absorb(byte: number): number {
    first = CRC_TABLE[(first ^ byte) & 255]! ^ (first >>> 8);
    second = (Math.imul(second + (first & 255), 134_775_813) + 1) | 0;
    third = CRC_TABLE[(third ^ (second >>> 24)) & 255]! ^ (third >>> 8);
    return byte;
  }
  const decrypt = (bytes: Uint8Array): Uint8Array =>
    Uint8Array.from(bytes, (byte) => absorb((byte ^ (Math.imul(third | 2, (third | 2) ^ 1) >>> 8)) & 255));

  for (const byte of Buffer.from(password)) absorb(byte);
  const check = entry.flags & zip.SIZES_FOLLOW ? (entry.dosTime >>> 8) & 255 : entry.crc >>> 24;
  if (decrypt(data.slice(0, CLASSIC_HEADER_SIZE).bytes()).at(-1) !== check) throw wrongPassword(entry);
  for (const piece of blocksOf(data.slice(CLASSIC_HEADER_SIZE), PIECE_SIZE)) yield decrypt(piece);
}

/** WinZip's AES: counter mode, but counting little-endian. `strength` is 1, 2 or 3. */
export function* decryptAes(
  data: Content,
  entry: ZipEntry,
  password: string,
  strength: number,
): Generator<Uint8Array, void> {
  const keySize = 8 + 8 * strength;
  const start = keySize / 2 + 2;
  const end = data.size - SIGNATURE_SIZE;
  if (strength < 1 || strength > 3 || end < start) throw notZip(`the encryption of "${entry.name}" is wrong`);
  const header = data.slice(0, start).bytes();
  const keys = pbkdf2Sync(password, header.subarray(0, -2), 1000, 2 * keySize + 2, 'sha1');
  if (!keys.subarray(-2).equals(header.subarray(-2))) throw wrongPassword(entry);
  const cipher = createCipheriv(`aes-${keySize * 8}-ecb`, keys.subarray(0, keySize), null);
  const signature = createHmac('sha1', keys.subarray(keySize, 2 * keySize));
  let counter = 0;
  for (const piece of blocksOf(data.slice(start, end), PIECE_SIZE)) {
    signature.update(piece);
    const counters = Buffer.alloc(Math.ceil(piece.length / AES_BLOCK) * AES_BLOCK);
    for (let at = 0; at < counters.length; at += AES_BLOCK) counters.writeUIntLE(++counter, at, 6);
    const plain = cipher.update(counters).subarray(0, piece.length);
    for (let at = 0; at < piece.length; at++) plain[at]! ^= piece[at]!;
    yield plain;
  }
  if (!signature.digest().subarray(0, SIGNATURE_SIZE).equals(data.slice(end).bytes())) {
    throw notZip(`the signature of "${entry.name}" is wrong`);
  }
}
