import { DataLossError, formatDataSize } from '@headrace/sdk';

const ALLOWANCE = 1024 ** 3;
const RATIO = 250;

export const EXPANSION_LIMIT = `Content that would expand to more than 1 GB plus ${RATIO} times its size fails, so that a small hostile file cannot fill the disk. NiFi has no limit.`;

/** Guards against decompression bombs. */
export function checkExpansion(packedSize: number, unpackedSize: number): void {
  const limit = ALLOWANCE + RATIO * packedSize;
  if (unpackedSize <= limit) return;
  throw new DataLossError(
    `${formatDataSize(packedSize)} of content expands to more than ${formatDataSize(limit)}. If you trust it, unpack it outside the flow.`,
  );
}
