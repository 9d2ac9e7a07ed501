import { Content } from '@headrace/sdk';
import { compatibilityPartitioner } from '@platformatic/kafka';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { demarcatedMessages } from '../publish/demarcated-messages.ts';
import { murmur2 } from '../publish/murmur2.ts';
import { assign } from './assignors.ts';
import { BatchBuilder, encodeHeaders } from './batch-builder.ts';
import { MessageCursor } from './message-cursor.ts';
import { sealBatch } from './seal-batch.ts';

const bytes = fc
  .oneof(
    fc.uint8Array(),
    fc.integer({ min: 8100, max: 8300 }).map((size) => new Uint8Array(size)),
  )
  .map((array) => Buffer.from(array));
const sealed = (batch) => sealBatch(batch, { producerId: -1n, producerEpoch: -1 }, 0, false);

function read(batches) {
  const cursor = new MessageCursor({ topic: 't', partition: 0, offset: 0 }, { errorCode: 0, aborted: [], batches });
  const messages = [];
  while (cursor.next()) {
    const { valueStart, valueSize } = cursor;
    const value = valueSize < 0 ? null : cursor.bytes.subarray(valueStart, valueStart + valueSize);
    messages.push([cursor.key(), value, cursor.headers().map((header) => [header.name, header.value])]);
  }
  return messages;
}

it('reads back what it wrote, whole and in halves', () => {
  const message = fc.tuple(
    fc.option(bytes),
    fc.option(bytes),
    fc.array(fc.tuple(fc.string(), fc.option(bytes)), { maxLength: 2 }),
  );
  const property = fc.property(fc.array(message, { minLength: 2 }), (messages) => {
    const batch = new BatchBuilder('t', 0, 'none', 0);
    for (const [key, value, headers] of messages)
      batch.add(
        { fail() {} },
        key,
        value && Content.from(value),
        encodeHeaders(headers.map(([name, value]) => ({ name, value }))),
      );
    expect(JSON.stringify(read(sealed(batch)))).toBe(JSON.stringify(messages));
    expect(JSON.stringify(batch.halves().map(sealed).flatMap(read))).toBe(JSON.stringify(messages));
  });
  fc.assert(property, { numRuns: 25 });
});

it('skips a batch that is cut short, and refuses a damaged one', () => {
  const batch = new BatchBuilder('t', 0, 'none', 0);
  batch.add({ fail() {} }, null, Content.from('value'), encodeHeaders([]));
  expect(read(sealed(batch).subarray(0, -1))).toEqual([]);
  expect(() => read(sealed(batch).fill(1, batch.size - 2))).toThrow('offset 0 of t-0 are damaged');
});

it("hashes keys as the client library's Java-compatible partitioner does", () => {
  const keys = fc.uint8Array().map((array) => Buffer.from(array));
  fc.assert(fc.property(keys, (key) => murmur2(key) === compatibilityPartitioner(undefined, key)));
});

it('finds a demarcator that lies across two windows', () => {
  for (const size of [131_070, 131_071, 131_072]) {
    const messages = [
      ...demarcatedMessages(Content.from(`a<>${'x'.repeat(size - 3)}<>b<`), Buffer.from('<>'), {}, 1e6),
    ].flat();
    expect(messages.map(({ value }) => value.size)).toEqual([1, size - 3, 2]);
  }
});

it('gives each partition to one member that wants it', () => {
  const members = [
    { memberId: 'a', topics: ['x', 'y'] },
    { memberId: 'b', topics: ['x'] },
  ];
  const owners = (name) =>
    assign(
      name,
      members,
      new Map([
        ['x', 3],
        ['y', 2],
      ]),
    )
      .map(({ memberId }) => memberId)
      .join('');
  expect([owners('range'), owners('roundrobin')]).toEqual(['aabaa', 'abaaa']);
});
