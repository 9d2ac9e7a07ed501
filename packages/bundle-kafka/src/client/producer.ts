import {
  addOffsetsToTxnV1,
  addPartitionsToTxnV1,
  endTxnV1,
  initProducerIdV1,
  txnOffsetCommitV3,
  type Connection,
} from '@platformatic/kafka';
import type { BatchBuilder } from './batch-builder.ts';
import { Cluster } from './cluster.ts';
import { answerError, isAnswer } from './errors.ts';
import type { Membership } from './group-member.ts';
import { byTopic, commitEntry, groupBy, keyOf, type PartitionOffset } from './partitions.ts';
import { produce } from './requests.ts';
import { sealBatch, type ProducerIdentity } from './seal-batch.ts';
import type { Address, ClientSettings } from './settings.ts';

const ANONYMOUS: ProducerIdentity = { producerId: -1n, producerEpoch: -1 };
const SEQUENCES = 2 ** 31;
/** The fault lies with some of a batch's messages. Nothing of it was stored, so its sequence numbers are still free. */
const FAULTY_MESSAGES = ['MESSAGE_TOO_LARGE', 'RECORD_LIST_TOO_LARGE', 'INVALID_RECORD'];
const REFUSED_BATCH = [
  ...FAULTY_MESSAGES,
  'TOPIC_AUTHORIZATION_FAILED',
  'INVALID_TOPIC_EXCEPTION',
  'INVALID_TIMESTAMP',
];

export interface ProducerOptions {
  readonly waitsForReplicas: boolean;
  readonly transaction?: { readonly id: string; readonly timeout: number };
}

interface Job {
  readonly topic: string;
  readonly partition: number;
  readonly batch: BatchBuilder;
  readonly done: () => void;
}

/** Sends batches in order, one at a time to each partition, and numbers them so that a retry doubles nothing. */
export class Producer {
  /** After this, what was sent last may or may not be stored, and nothing more is sent. */
  failure: unknown;
  readonly cluster: Cluster;
  readonly options: ProducerOptions;
  /** When the open transaction began at the broker. */
  beganAt: number | undefined;
  private identity: Promise<ProducerIdentity> | undefined;
  private readonly sequences = new Map<string, number>();
  private readonly enrolled = new Set<string>();
  private readonly queue: Job[] = [];
  private isSending = false;

  constructor(settings: ClientSettings, options: ProducerOptions) {
    this.cluster = new Cluster(settings);
    this.options = options;
  }

  /** Resolves when the batch is stored or its senders have been told that it is not. */
  send(batch: BatchBuilder): Promise<void> {
    return new Promise((done) => {
      this.queue.push({ topic: batch.topic, partition: batch.partition, batch, done });
      if (!this.isSending) void this.sendAll();
    });
  }

  /** Getting an identity under a transactional id also aborts what was left open under it, and shuts its sender out. */
  identify(): Promise<ProducerIdentity> {
    const { cluster } = this;
    const { transaction, waitsForReplicas } = this.options;
    if (!transaction && !(waitsForReplicas && cluster.settings.isIdempotent)) return Promise.resolve(ANONYMOUS);
    return (this.identity ??= cluster.retrying('start a Kafka producer', async () => {
      const broker = await (transaction ? this.coordinator() : cluster.anyBroker());
      return initProducerIdV1.api.async(broker, transaction?.id ?? null, transaction?.timeout ?? 0);
    }));
  }

  async addOffsets(
    { groupId, generation, memberId, instanceId }: Membership,
    offsets: readonly PartitionOffset[],
  ): Promise<void> {
    const { cluster } = this;
    const { id } = this.options.transaction!;
    const { producerId, producerEpoch } = await this.identify();
    await cluster.retrying(`commit the offsets of "${groupId}" in the Kafka transaction`, async () => {
      await addOffsetsToTxnV1.api.async(await this.coordinator(), id, producerId, producerEpoch, groupId);
      const coordinator = await cluster.coordinator('group', groupId);
      await txnOffsetCommitV3.api.async(
        coordinator,
        id,
        groupId,
        producerId,
        producerEpoch,
        generation,
        memberId,
        instanceId,
        byTopic(offsets, commitEntry),
      );
    });
  }

  async commit(): Promise<void> {
    if (this.failure) throw this.failure;
    const { producerId, producerEpoch } = await this.identify();
    await this.cluster.retrying('commit the Kafka transaction', async () =>
      endTxnV1.api.async(await this.coordinator(), this.options.transaction!.id, producerId, producerEpoch, true),
    );
    this.enrolled.clear();
    this.beganAt = undefined;
  }

  close(): void {
    this.cluster.close();
  }

  private coordinator(): Promise<Connection> {
    return this.cluster.coordinator('transaction', this.options.transaction!.id);
  }

  private async sendAll(): Promise<void> {
    const { cluster, queue } = this;
    this.isSending = true;
    try {
      if (this.failure) throw this.failure;
      const identity = await this.identify();
      while (queue.length > 0)
        await cluster.retrying('write to Kafka', () => this.sendRound(identity), cluster.settings.deliveryTimeout);
    } catch (error) {
      this.failure = error;
      while (queue.length > 0) this.finish(queue[0]!, error);
    }
    this.isSending = false;
  }

  /** The first batch of each partition. */
  private async sendRound(identity: ProducerIdentity): Promise<void> {
    const jobs = Array.from(groupBy(this.queue, keyOf).values(), ([first]) => first!);
    if (this.options.transaction) await this.enrol(identity, jobs);
    const leaders = await this.cluster.byLeader(jobs);
    const results = await Promise.allSettled(leaders.map(([leader, led]) => this.sendTo(leader, identity, led)));
    for (const result of results) if (result.status === 'rejected') throw result.reason;
  }

  private async enrol({ producerId, producerEpoch }: ProducerIdentity, jobs: readonly Job[]): Promise<void> {
    const added = jobs.filter((job) => !this.enrolled.has(keyOf(job)));
    if (added.length === 0) return;
    const topics = byTopic(added, ({ partition }) => partition);
    const transactionalId = this.options.transaction!.id;
    this.beganAt ??= Date.now();
    await addPartitionsToTxnV1.api.async(await this.coordinator(), [
      { transactionalId, producerId, producerEpoch, verifyOnly: false, topics },
    ]);
    for (const job of added) this.enrolled.add(keyOf(job));
  }

  private async sendTo(leader: Address | undefined, identity: ProducerIdentity, jobs: readonly Job[]): Promise<void> {
    const { cluster, sequences } = this;
    const { transaction, waitsForReplicas } = this.options;
    const sequenceOf = (job: Job): number => sequences.get(keyOf(job)) ?? 0;
    const codes = await produce(await cluster.connect(leader), {
      transactionalId: transaction?.id ?? null,
      acks: waitsForReplicas ? -1 : 1,
      timeout: cluster.settings.replicationTimeout,
      batches: jobs.map((job) => ({
        ...job,
        bytes: sealBatch(job.batch, identity, sequenceOf(job), transaction !== undefined),
      })),
    });
    let failure: Error | undefined;
    for (const job of jobs) {
      const code = codes.get(keyOf(job))!;
      const error = code === 0 ? undefined : answerError(code, `Kafka refused a message for ${keyOf(job)}`);
      if (!error) sequences.set(keyOf(job), (sequenceOf(job) + job.batch.senders.length) % SEQUENCES);
      if (isAnswer(error, ...FAULTY_MESSAGES) && job.batch.senders.length > 1) this.split(job);
      else if (!error || isAnswer(error, ...REFUSED_BATCH)) this.finish(job, error);
      else failure ??= error;
    }
    if (failure) throw failure;
  }

  private split(job: Job): void {
    const [first, second] = job.batch.halves();
    this.queue.splice(
      this.queue.indexOf(job),
      1,
      { ...job, batch: first!, done: () => {} },
      { ...job, batch: second! },
    );
  }

  private finish(job: Job, error: unknown): void {
    this.queue.splice(this.queue.indexOf(job), 1);
    if (error) for (const sender of job.batch.senders) sender.fail(error);
    job.done();
  }
}
