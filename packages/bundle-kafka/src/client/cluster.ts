import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { describeError, formatDuration } from '@headrace/sdk';
import { ConnectionPool, findCoordinatorV2, listOffsetsV2, metadataV4, type Connection } from '@platformatic/kafka';
import { answerError, isHangUp, isTransient, whateverTheCodes } from './errors.ts';
import { byTopic, groupBy, keyOf, type TopicPartition } from './partitions.ts';
import type { Address, ClientSettings } from './settings.ts';

const CONNECT_TIMEOUT = 10_000;
/** Under the ten minutes after which a broker hangs up, and the four of common load balancers. */
const LONGEST_IDLE = 200_000;
const LONGEST_BACKOFF = 1000;
/** Leaders and coordinators move all the time. Only a longer wait is worth a line. */
const QUIET_RETRIES = 2000;
const HANG_UP = 'The broker hangs up. It may want a client certificate or a SASL login, or be older than Kafka 2.5';
export const UNKNOWN_TOPIC = 3;

const COORDINATORS = { group: 0, transaction: 1 };
const LOG_ENDS = { earliest: -2n, latest: -1n };

/** By partition. A partition may be without a leader for a while. */
export type Leaders = readonly (Address | undefined)[];

/**
 * One connection to each broker, and what is known of the cluster. A broker answers a connection's requests in turn,
 * so work that waits at the broker needs an instance of its own.
 */
export class Cluster {
  /** Known once metadata has been read. */
  id: string | undefined;
  readonly settings: ClientSettings;
  private readonly pool: ConnectionPool;
  private readonly closing = new AbortController();
  private readonly leaders = new Map<string, Leaders>();
  private readonly coordinators = new Map<string, Address>();
  private hasAnswered = false;
  private brokers: readonly Address[] = [];

  constructor(settings: ClientSettings, requestTimeout = settings.requestTimeout) {
    const { clientId, tls, sasl } = settings;
    this.settings = settings;
    this.pool = new ConnectionPool(clientId, {
      tls,
      sasl,
      requestTimeout,
      connectTimeout: CONNECT_TIMEOUT,
      connectionsMaxIdle: LONGEST_IDLE,
    } as ConstructorParameters<typeof ConnectionPool>[1]);
  }

  get isClosed(): boolean {
    return this.closing.signal.aborted;
  }

  /** Repeats `attempt` through transient errors, looking the cluster up afresh each time. `task` follows "Could not". */
  async retrying<T>(task: string, attempt: () => Promise<T>, timeout = this.settings.timeout): Promise<T> {
    const startedAt = Date.now();
    let hasWarned = false;
    for (let backoff = 2; ; backoff = Math.min(backoff * 2, LONGEST_BACKOFF)) {
      try {
        const result = await attempt();
        this.hasAnswered = true;
        return result;
      } catch (error) {
        const cause = !this.hasAnswered && isHangUp(error) ? new Error(HANG_UP, { cause: error }) : error;
        const waited = Date.now() - startedAt;
        if (this.isClosed || !isTransient(cause) || waited >= timeout) throw new Error(`Could not ${task}`, { cause });
        if (waited > QUIET_RETRIES && !hasWarned) {
          this.settings.log.warn(`Trying for up to ${formatDuration(timeout)} to ${task}: ${describeError(cause)}`);
          hasWarned = true;
        }
        this.leaders.clear();
        this.coordinators.clear();
        await sleep(backoff, undefined, { signal: this.closing.signal });
      }
    }
  }

  /** The topics that exist, of those named or of all but the internal ones. */
  async describe(names: readonly string[] | null, creates = false): Promise<Map<string, Leaders>> {
    const request = metadataV4.api.async(await this.anyBroker(), names && [...names], creates);
    const { clusterId, brokers, topics } = await whateverTheCodes(request);
    this.id = clusterId ?? undefined;
    this.brokers = brokers;
    const described = new Map<string, Leaders>();
    for (const { name, errorCode, isInternal, partitions } of topics) {
      if (errorCode === UNKNOWN_TOPIC || (isInternal && !names)) continue;
      if (errorCode !== 0) throw answerError(errorCode, `Topic "${name}"`);
      const leaders = partitions
        .toSorted((a, b) => a.partitionIndex - b.partitionIndex)
        .map(({ leaderId }) => brokers.find(({ nodeId }) => nodeId === leaderId));
      described.set(name, leaders);
      this.leaders.set(name, leaders);
    }
    return described;
  }

  /** Those without a leader are under `undefined`, and connecting to that is a transient error. */
  async byLeader<Item extends TopicPartition>(items: readonly Item[]): Promise<[Address | undefined, Item[]][]> {
    if (items.some(({ topic }) => !this.leaders.has(topic)))
      await this.describe([...new Set(items.map(({ topic }) => topic))]);
    const leaderOf = ({ topic, partition }: Item): Address | undefined => this.leaders.get(topic)?.[partition];
    const groups = groupBy(items, (item) => `${leaderOf(item)?.host}:${leaderOf(item)?.port}`);
    return Array.from(groups.values(), (group) => [leaderOf(group[0]!), group]);
  }

  connect(broker: Address | undefined): Promise<Connection> {
    return promisify<Address, Connection>(this.pool.get.bind(this.pool) as never)(broker!);
  }

  async coordinator(kind: keyof typeof COORDINATORS, key: string): Promise<Connection> {
    let address = this.coordinators.get(key);
    if (!address) {
      const { coordinators } = await findCoordinatorV2.api.async(await this.anyBroker(), COORDINATORS[kind], [key]);
      this.coordinators.set(key, (address = coordinators[0]!));
    }
    return this.connect(address);
  }

  /** By `keyOf`. */
  logEnds(end: keyof typeof LOG_ENDS, partitions: readonly TopicPartition[]): Promise<Map<string, number>> {
    return this.retrying(`find the ${end} offsets`, async () => {
      const offsets = new Map<string, number>();
      for (const [leader, led] of await this.byLeader(partitions)) {
        const { topics } = await listOffsetsV2.api.async(
          await this.connect(leader),
          -1,
          Number(this.settings.readsCommitted),
          byTopic(led, ({ partition }) => ({
            partitionIndex: partition,
            currentLeaderEpoch: -1,
            timestamp: LOG_ENDS[end],
          })),
        );
        for (const { name: topic, partitions: answers } of topics)
          for (const { partitionIndex: partition, offset } of answers)
            offsets.set(keyOf({ topic, partition }), Number(offset));
      }
      return offsets;
    });
  }

  /** Requests under way fail. */
  close(): void {
    this.closing.abort();
    const sockets = Array.from(this.pool, ([, connection]) => connection.socket);
    this.pool.close(() => {});
    for (const socket of sockets) socket.destroy();
  }

  anyBroker(): Promise<Connection> {
    const candidates = [...this.settings.servers, ...this.brokers];
    const connected = candidates.find((broker) => this.pool.getEstablishedConnection(broker)?.isConnected());
    const first = promisify<Address[], Connection>(this.pool.getFirstAvailable.bind(this.pool) as never);
    return first(connected ? [connected] : candidates);
  }
}
