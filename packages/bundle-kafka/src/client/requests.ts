// Fetch and Produce with the record batches left as bytes. The client's own make several objects of each message.
import { createAPI, fetchV11, produceV7, Writer, type Connection, type Reader } from '@platformatic/kafka';
import { answerError, whateverTheCodes } from './errors.ts';
import { byTopic, keyOf, type PartitionOffset, type TopicPartition } from './partitions.ts';

/** How long the broker holds a fetch that has nothing to bring. */
export const FETCH_WAIT = 2000;
const FETCH_SIZE = 4 * 1024 * 1024;
const PARTITION_FETCH_SIZE = 1024 * 1024;

export interface AbortedTransaction {
  readonly producerId: bigint;
  readonly firstOffset: number;
}

export interface FetchedPartition {
  readonly errorCode: number;
  readonly aborted: readonly AbortedTransaction[];
  readonly batches: Buffer;
}

const list = <T>(reader: Reader, readItem: () => T): T[] => reader.readNullableArray(readItem, false, false) ?? [];

function readFetched(reader: Reader): Map<string, FetchedPartition> {
  const errorCode = reader.skip(4).readInt16();
  if (errorCode !== 0) throw answerError(errorCode, 'The fetch was refused');
  const fetched = new Map<string, FetchedPartition>();
  list(reader.skip(4), () => {
    const topic = reader.readString(false);
    list(reader, () => {
      const key = keyOf({ topic, partition: reader.readInt32() });
      const errorCode = reader.readInt16();
      reader.skip(24); // The high watermark, the last stable offset and the first offset.
      const aborted = list(reader, () => ({ producerId: reader.readInt64(), firstOffset: Number(reader.readInt64()) }));
      fetched.set(key, { errorCode, aborted, batches: reader.skip(4).readBytes(false) });
    });
  });
  return fetched;
}

const rawFetch = createAPI<Parameters<typeof fetchV11.createRequest>, Map<string, FetchedPartition>>(
  fetchV11.api.key,
  fetchV11.api.version,
  fetchV11.createRequest,
  (_id, _key, _version, reader) => readFetched(reader),
  false,
  false,
);

/** By `keyOf`. */
export function fetch(
  connection: Connection,
  from: readonly PartitionOffset[],
  readsCommitted: boolean,
): Promise<Map<string, FetchedPartition>> {
  const topics = byTopic(from, ({ partition, offset }) => ({
    partition,
    fetchOffset: BigInt(offset),
    partitionMaxBytes: PARTITION_FETCH_SIZE,
    currentLeaderEpoch: -1,
    lastFetchedEpoch: -1,
    logStartOffset: -1n,
  })).map(({ name, partitions }) => ({ topicId: name, topic: name, partitions }));
  return rawFetch.async(connection, FETCH_WAIT, 1, FETCH_SIZE, Number(readsCommitted), 0, -1, topics, [], '');
}

export interface ProduceRequest {
  readonly transactionalId: string | null;
  readonly acks: number;
  readonly timeout: number;
  readonly batches: readonly (TopicPartition & { readonly bytes: Buffer })[];
}

function writeProduce({ transactionalId, acks, timeout, batches }: ProduceRequest): Writer {
  const writer = Writer.create().appendString(transactionalId, false).appendInt16(acks).appendInt32(timeout);
  const topics = byTopic(batches, (batch) => batch);
  writer.appendInt32(topics.length);
  for (const { name, partitions } of topics) {
    writer.appendString(name, false).appendInt32(partitions.length);
    for (const { partition, bytes } of partitions) writer.appendInt32(partition).appendBytes(bytes, false);
  }
  return writer;
}

const rawProduce = createAPI<[ProduceRequest], produceV7.ProduceResponse>(
  produceV7.api.key,
  produceV7.api.version,
  writeProduce,
  produceV7.parseResponse,
  false,
  false,
);

/** The error code of each partition, by `keyOf`. */
export async function produce(connection: Connection, request: ProduceRequest): Promise<Map<string, number>> {
  const { responses } = await whateverTheCodes(rawProduce.async(connection, request));
  return new Map(
    responses.flatMap(({ name: topic, partitionResponses }) =>
      partitionResponses.map(({ index: partition, errorCode }) => [keyOf({ topic, partition }), errorCode]),
    ),
  );
}
