import { crc32c } from '@node-rs/crc32';
import type { BatchBuilder } from './batch-builder.ts';
import { AT, ATTRIBUTE, MAGIC } from './batch-layout.ts';
import { compress, COMPRESSIONS } from './compression.ts';

export interface ProducerIdentity {
  readonly producerId: bigint;
  readonly producerEpoch: number;
}

/** The batch as it goes to the broker: compressed, with its header filled in. */
export function sealBatch(
  batch: BatchBuilder,
  producer: ProducerIdentity,
  sequence: number,
  isTransactional: boolean,
): Buffer {
  const { compression, senders, timestamp } = batch;
  let bytes = batch.bytes.subarray(0, batch.size);
  if (compression !== 'none')
    bytes = Buffer.concat([bytes.subarray(0, AT.records), compress(compression, bytes.subarray(AT.records))]);
  bytes.writeBigInt64BE(0n, AT.baseOffset);
  bytes.writeInt32BE(bytes.length - AT.leaderEpoch, AT.length);
  bytes.writeInt32BE(-1, AT.leaderEpoch);
  bytes[AT.magic] = MAGIC;
  bytes.writeInt16BE(
    COMPRESSIONS.indexOf(compression) | (isTransactional ? ATTRIBUTE.transactional : 0),
    AT.attributes,
  );
  bytes.writeInt32BE(senders.length - 1, AT.lastOffsetDelta);
  bytes.writeBigInt64BE(BigInt(timestamp), AT.baseTimestamp);
  bytes.writeBigInt64BE(BigInt(timestamp), AT.maxTimestamp);
  bytes.writeBigInt64BE(producer.producerId, AT.producerId);
  bytes.writeInt16BE(producer.producerEpoch, AT.producerEpoch);
  bytes.writeInt32BE(producer.producerId < 0 ? -1 : sequence, AT.baseSequence);
  bytes.writeInt32BE(senders.length, AT.count);
  bytes.writeUInt32BE(crc32c(bytes.subarray(AT.attributes)), AT.crc);
  return bytes;
}
