export const BLOCK_MAGIC = 0x314159265359;
export const END_MAGIC = 0x177245385090;
/** Symbols are coded in groups of this many, each group with one of the block's tables. */
export const GROUP_SIZE = 50;
/** After this many equal bytes comes a count of further ones. */
export const RUN_START = 4;

/** What each byte adds to the checksum when none, one, two or three follow it. */
const CRC_TABLE = Int32Array.from({ length: 4 * 256 }, (_, index) => {
  let crc = index << 24;
  for (let left = 8 + 8 * (index >> 8); left > 0; left--) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
  return crc;
});

export function blockCrc(bytes: Uint8Array, before = 0): number {
  const table = CRC_TABLE;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let crc = ~before;
  let at = 0;
  for (; at + 4 <= bytes.length; at += 4) {
    crc ^= view.getInt32(at);
    crc =
      table[768 + (crc >>> 24)]! ^
      table[512 + ((crc >> 16) & 255)]! ^
      table[256 + ((crc >> 8) & 255)]! ^
      table[crc & 255]!;
  }
  for (; at < bytes.length; at++) crc = (crc << 8) ^ table[(crc >>> 24) ^ bytes[at]!]!;
  return ~crc >>> 0;
}

export const streamCrc = (before: number, block: number): number => (((before << 1) | (before >>> 31)) ^ block) >>> 0;

/** Moves the item at `index` to the front, and returns it. */
export function moveToFront(list: Uint8Array, index: number): number {
  const item = list[index]!;
  for (let at = index; at > 0; at--) list[at] = list[at - 1]!;
  return (list[0] = item);
}
