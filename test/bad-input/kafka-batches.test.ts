import { Content } from '@headrace/sdk';
import { crc32c } from '@node-rs/crc32';
import { test } from 'vitest';
import { BatchBuilder, encodeHeaders } from '../../packages/bundle-kafka/src/client/batch-builder.ts';
import { AT } from '../../packages/bundle-kafka/src/client/batch-layout.ts';
import { COMPRESSIONS } from '../../packages/bundle-kafka/src/client/compression.ts';
import { MessageCursor } from '../../packages/bundle-kafka/src/client/message-cursor.ts';
import { sealBatch } from '../../packages/bundle-kafka/src/client/seal-batch.ts';
import { assertNoCrash, damagedBytes } from './damage.ts';

// A faulty producer computes a correct checksum over its faulty records.
test.each(COMPRESSIONS)('a damaged batch with a correct checksum, compression %s', (compression) => {
  const batch = new BatchBuilder('t', 0, compression, 0);
  const headers = encodeHeaders([{ name: 'h', value: Buffer.from('x') }]);
  for (const key of [null, Buffer.from('key')]) batch.add({ fail() {} }, key, Content.from('value'), headers);
  const sealed = sealBatch(batch, { producerId: -1n, producerEpoch: -1 }, 0, false);

  assertNoCrash(damagedBytes(sealed), (batches) => {
    if (batches.length < AT.records) return;
    batches.writeInt32BE(batches.length - AT.leaderEpoch, AT.length);
    batches.writeUInt32BE(crc32c(batches.subarray(AT.attributes)), AT.crc);
    const cursor = new MessageCursor({ topic: 't', partition: 0, offset: 0 }, { errorCode: 0, aborted: [], batches });
    while (cursor.next()) {
      cursor.key();
      cursor.headers();
    }
  });
});
