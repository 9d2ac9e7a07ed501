export const BLOCK_MAGIC = 0x314159265359;
export const END_MAGIC = 0x177245385090;
/** Symbols are coded in groups of this many, each group with one of the block's tables. */
export const GROUP_SIZE = 50;
/** After this many equal bytes comes a count of further ones. */
export const RUN_START = 4;

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 24;
  for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
  return crc;
});

export function blockCrc(bytes: Uint8Array, before = 0): number {
  let crc = ~before;
  for (let index = 0; index < bytes.length; index++) crc = (crc << 8) ^ CRC_TABLE[(crc >>> 24) ^ bytes[index]!]!;
  return ~crc >>> 0;
}

export const streamCrc = (before: number, block: number): number => (((before << 1) | (before >>> 31)) ^ block) >>> 0;

/** Moves the item at `index` to the front, and returns it. */
export function moveToFront(list: Uint8Array, index: number): number {
  const item = list[index]!;
  for (let at = index; at > 0; at--) list[at] = list[at - 1]!;
  return (list[0] = item);
}
