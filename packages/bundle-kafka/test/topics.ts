// Writes and reads topics with the client library's own record codec, so that ours is checked against another.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createTopicsV5, fetchV11, offsetFetchV7, produceV7 } from '@platformatic/kafka';
import { Cluster } from '../src/client/cluster.ts';
import type { ClientSettings } from '../src/client/settings.ts';

type Bytes = string | Buffer | null;

export interface Written {
  readonly value: Bytes;
  readonly key?: Bytes;
  readonly headers?: Readonly<Record<string, Bytes>>;
  readonly partition?: number;
  readonly timestamp?: bigint;
}

export interface Stored {
  readonly partition: number;
  readonly key: Buffer | null;
  readonly value: Buffer | null;
  readonly headers: Record<string, Buffer | null>;
}

const [TRANSACTIONAL, CONTROL] = [16, 32];
const PATIENCE = 90_000;
const bytesOf = (given: Bytes | undefined) => (given == null ? null : Buffer.from(given));

export class Topics {
  private readonly cluster: Cluster;

  constructor(address: string) {
    const [host, port] = address.split(':');
    const timeouts = { timeout: PATIENCE, requestTimeout: PATIENCE };
    const servers = [{ host: host!, port: Number(port) }];
    this.cluster = new Cluster({
      servers,
      clientId: 'test',
      log: { warn() {} },
      ...timeouts,
    } as unknown as ClientSettings);
  }

  async create(partitions = 1, settings: Record<string, string> = {}, name = `topic-${randomUUID()}`): Promise<string> {
    const configs = Object.entries(settings).map(([name, value]) => ({ name, value }));
    const topic = { name, numPartitions: partitions, replicationFactor: -1, assignments: [], configs };
    await this.cluster.retrying('make a topic', async () =>
      createTopicsV5.api.async(await this.cluster.anyBroker(), [topic], PATIENCE, false),
    );
    await this.size(name, partitions);
    return name;
  }

  async write(topic: string, messages: readonly (string | Written)[]): Promise<void> {
    const records = messages.map((message) => {
      const { key, value, headers = {}, ...rest }: Written = typeof message === 'string' ? { value: message } : message;
      const pairs = Object.entries(headers).map(([name, text]) => [Buffer.from(name), bytesOf(text)] as const);
      return { topic, partition: 0, ...rest, key: bytesOf(key), value: bytesOf(value), headers: new Map(pairs) };
    });
    for (const partition of new Set(records.map((record) => record.partition))) {
      const own = records.filter((record) => record.partition === partition);
      await this.atLeader(topic, partition, (leader) => produceV7.api.async(leader, -1, PATIENCE, own as never, {}));
    }
  }

  /** What is committed, once no transaction is open. */
  async read(topic: string): Promise<Stored[]> {
    const stored: Stored[] = [];
    await this.each(topic, (message) => stored.push(message));
    return stored;
  }

  async texts(topic: string): Promise<string[]> {
    return (await this.read(topic)).map(({ value }) => String(value));
  }

  async each(topic: string, visit: (message: Stored) => void): Promise<void> {
    const leaders = await this.cluster.retrying('look up', () => this.cluster.describe([topic]));
    for (const partition of leaders.get(topic)?.keys() ?? []) await this.readPartition(topic, partition, visit);
  }

  /** The sum of the partitions' ends, transaction markers and uncommitted messages included. */
  async size(topic: string, partitions: number): Promise<number> {
    const ends = await this.cluster.logEnds(
      'latest',
      Array.from({ length: partitions }, (_, partition) => ({ topic, partition })),
    );
    return [...ends.values()].reduce((sum, end) => sum + end, 0);
  }

  /** The sum of a group's offsets in a topic. */
  async committed(groupId: string, topic: string, partitions = 1): Promise<number> {
    const topics = [{ name: topic, partitionIndexes: Array.from({ length: partitions }, (_, index) => index) }];
    const answer = await this.cluster.retrying('read offsets', async () =>
      offsetFetchV7.api.async(await this.cluster.coordinator('group', groupId), [{ groupId, topics }], false),
    );
    return answer.topics[0]!.partitions.reduce(
      (sum, { committedOffset }) => sum + Math.max(Number(committedOffset), 0),
      0,
    );
  }

  atLeader<T>(
    topic: string,
    partition: number,
    ask: (leader: Awaited<ReturnType<Cluster['connect']>>) => Promise<T>,
  ): Promise<T> {
    return this.cluster.retrying(`reach ${topic}`, async () => {
      const [led] = await this.cluster.byLeader([{ topic, partition }]);
      return ask(await this.cluster.connect(led![0]));
    });
  }

  close(): void {
    this.cluster.close();
  }

  /** Follows the transaction markers themselves, where the product uses the broker's list of aborted ones. */
  private async readPartition(topic: string, partition: number, visit: (message: Stored) => void): Promise<void> {
    const pending = new Map<bigint, Stored[]>();
    const deadline = Date.now() + PATIENCE;
    for (let offset = 0n; ;) {
      const from = {
        partition,
        fetchOffset: offset,
        partitionMaxBytes: 1 << 22,
        currentLeaderEpoch: -1,
        lastFetchedEpoch: -1,
        logStartOffset: -1n,
      };
      const { responses } = await this.atLeader(topic, partition, (leader) =>
        fetchV11.api.async(
          leader,
          0,
          0,
          1 << 22,
          0,
          0,
          -1,
          [{ topicId: topic, topic, partitions: [from] }] as never,
          [],
          '',
        ),
      );
      const { records: batches, highWatermark } = responses[0]!.partitions[0]!;
      for (const { attributes, producerId, records, firstOffset, lastOffsetDelta } of batches ?? []) {
        offset = firstOffset + BigInt(lastOffsetDelta + 1);
        const messages = records.map(({ key, value, headers }) => ({
          partition,
          key,
          value,
          headers: Object.fromEntries(headers.map(([name, text]) => [String(name), text])),
        }));
        if (attributes & CONTROL) {
          if (records[0]!.key!.readInt16BE(2) === 1) pending.get(producerId)?.forEach(visit);
          pending.delete(producerId);
        } else if (attributes & TRANSACTIONAL)
          pending.set(producerId, (pending.get(producerId) ?? []).concat(messages));
        else messages.forEach(visit);
      }
      if (offset < highWatermark) continue;
      if (pending.size === 0) return;
      if (Date.now() > deadline) throw new Error(`A transaction in ${topic} stays open.`);
      await sleep(20);
    }
  }
}
