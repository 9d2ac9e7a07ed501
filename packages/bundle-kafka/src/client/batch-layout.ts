/** Where the fields of a record batch's header are, in message format 2. */
export const AT = {
  baseOffset: 0,
  length: 8,
  leaderEpoch: 12,
  magic: 16,
  crc: 17,
  attributes: 21,
  lastOffsetDelta: 23,
  baseTimestamp: 27,
  maxTimestamp: 35,
  producerId: 43,
  producerEpoch: 51,
  baseSequence: 53,
  count: 57,
  records: 61,
} as const;

export const MAGIC = 2;

export const ATTRIBUTE = { compression: 7, logAppendTime: 8, transactional: 16, control: 32 } as const;

/** Exact up to 2^53, which offsets and times stay under. */
export const readLong = (bytes: Buffer, at: number): number =>
  bytes.readInt32BE(at) * 2 ** 32 + bytes.readUInt32BE(at + 4);

/** Where the batch at `at` ends, or -1 if it is cut short, as the last of a fetch may be. */
export function batchEnd(bytes: Buffer, at: number): number {
  if (at + AT.leaderEpoch > bytes.length) return -1;
  const end = at + AT.leaderEpoch + bytes.readUInt32BE(at + AT.length);
  return end > bytes.length ? -1 : end;
}

export function offsetAfter(bytes: Buffer, at: number): number {
  if (bytes[at + AT.magic] !== MAGIC) throw new Error('The messages are in a format from before Kafka 0.11.');
  return readLong(bytes, at + AT.baseOffset) + bytes.readInt32BE(at + AT.lastOffsetDelta) + 1;
}
