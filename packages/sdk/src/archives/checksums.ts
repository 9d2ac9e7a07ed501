import { lazy } from '../attributes.ts';

const castagnoli = lazy(() =>
  Int32Array.from({ length: 256 }, (_, byte) => {
    let crc = byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0x82f63b78 : 0);
    return crc;
  }),
);

export function crc32c(bytes: Uint8Array): number {
  const table = castagnoli();
  let crc = -1;
  for (let index = 0; index < bytes.length; index++) crc = table[(crc ^ bytes[index]!) & 255]! ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** The low half of each entry, then the high half. */
const ecma = lazy(() => {
  const table = new Int32Array(512);
  for (let byte = 0; byte < 256; byte++) {
    let crc = BigInt(byte);
    for (let bit = 0; bit < 8; bit++) crc = (crc >> 1n) ^ (crc & 1n ? 0xc96c5795d7870f42n : 0n);
    table.set([Number(crc & 0xffffffffn), Number(crc >> 32n)], 2 * byte);
  }
  return table;
});

export interface Checksum {
  update(bytes: Uint8Array): unknown;
  /** As the format stores it. */
  digest(): Buffer;
}

export class Crc64 implements Checksum {
  private low = -1;
  private high = -1;

  update(bytes: Uint8Array): void {
    const table = ecma();
    let { low, high } = this;
    for (let index = 0; index < bytes.length; index++) {
      const entry = 2 * ((low ^ bytes[index]!) & 255);
      low = table[entry]! ^ ((low >>> 8) | (high << 24));
      high = table[entry + 1]! ^ (high >>> 8);
    }
    [this.low, this.high] = [low, high];
  }

  digest(): Buffer {
    return Buffer.concat([uint32LE(~this.low), uint32LE(~this.high)]);
  }
}

export function uint32LE(value: number): Buffer {
  const bytes = Buffer.allocUnsafe(4);
  bytes.writeUInt32LE(value >>> 0);
  return bytes;
}

const [P1, P2, P3, P4, P5] = [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f, 0x165667b1] as const;
const STRIPE = 16;

const rotate = (value: number, bits: number): number => (value << bits) | (value >>> (32 - bits));

/** xxHash32 with the seed zero. */
export class XxHash32 implements Checksum {
  private readonly lanes = Int32Array.of(P1 + P2, P2, 0, -P1);
  private rest = Buffer.alloc(0);
  private length = 0;

  update(bytes: Uint8Array): this {
    const { lanes } = this;
    const all = this.rest.length > 0 ? Buffer.concat([this.rest, bytes]) : bytes;
    const view = new DataView(all.buffer, all.byteOffset, all.length);
    const end = all.length - (all.length % STRIPE);
    for (let at = 0; at < end; at += 4) {
      const lane = (at >> 2) & 3;
      lanes[lane] = Math.imul(rotate((lanes[lane]! + Math.imul(view.getInt32(at, true), P2)) | 0, 13), P1);
    }
    this.rest = Buffer.from(all.subarray(end));
    this.length += bytes.length;
    return this;
  }

  digest(): Buffer {
    const { lanes, rest, length } = this;
    const joined = [1, 7, 12, 18].reduce((sum, bits, lane) => sum + rotate(lanes[lane]!, bits), 0);
    let hash = ((length < STRIPE ? P5 : joined) + length) | 0;
    let at = 0;
    for (; at + 4 <= rest.length; at += 4) hash = Math.imul(rotate(hash + Math.imul(rest.readInt32LE(at), P3), 17), P4);
    for (; at < rest.length; at++) hash = Math.imul(rotate(hash + Math.imul(rest[at]!, P5), 11), P1);
    hash = Math.imul(hash ^ (hash >>> 15), P2);
    hash = Math.imul(hash ^ (hash >>> 13), P3);
    return uint32LE(hash ^ (hash >>> 16));
  }
}
