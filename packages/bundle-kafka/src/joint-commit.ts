import type { Transaction } from '@headrace/sdk';
import type { Consumer } from './client/consumer.ts';
import type { KafkaClient } from './client/kafka-client.ts';
import type { Producer } from './client/producer.ts';
import type { ClientSettings } from './client/settings.ts';

interface Reading {
  readonly consumer: Consumer;
  /** Its offsets are committed only within a Kafka transaction. */
  readonly leavesCommitToProducer: boolean;
}

interface Writing {
  readonly client: KafkaClient;
  readonly producer: Producer;
}

const isSameLogin = (a: ClientSettings, b: ClientSettings): boolean =>
  a.principal === b.principal &&
  a.servers.some(({ host, port }) => b.servers.some((other) => other.host === host && other.port === port));

/** A producer that signs in as someone else may have no right to the group. */
const canCarry = ({ cluster }: Producer, { consumer, leavesCommitToProducer }: Reading): boolean =>
  cluster.id !== undefined &&
  cluster.id === consumer.cluster.id &&
  (leavesCommitToProducer || cluster.settings.principal === consumer.cluster.settings.principal);

/** The Kafka transactions of one flow transaction: one for each cluster, with the consumers' offsets in the last. */
export class JointCommit {
  readonly readings: Reading[] = [];
  private readonly writings: Writing[] = [];

  static of(transaction: Transaction): JointCommit {
    return transaction.local(JointCommit, () => {
      const joint = new JointCommit();
      transaction.enlist({ phase: 'deliver-last', commit: () => joint.commit(), rollback: () => joint.abort() });
      return joint;
    });
  }

  producerFor(client: KafkaClient, idPrefix: string, copy: number): Producer {
    const shared = this.writings.find((writing) => isSameLogin(writing.client.settings, client.settings));
    if (shared) return shared.producer;
    const producer = client.transactional.borrow(idPrefix, copy);
    this.writings.push({ client, producer });
    return producer;
  }

  private async commit(): Promise<void> {
    const { writings, readings } = this;
    const carried = ({ producer }: Writing): Reading[] => readings.filter((reading) => canCarry(producer, reading));
    writings.sort((a, b) => carried(a).length - carried(b).length);
    for (let writing = writings[0]; writing; writing = writings[0]) {
      const { client, producer } = writing;
      // Committing offsets acknowledges their source, so every other cluster must have its messages by then.
      for (const { consumer } of writings.length === 1 ? carried(writing) : [])
        await consumer.commit((offsets) => producer.addOffsets(consumer.membership, offsets));
      await producer.commit();
      // After a timeout the rollback has taken the producer.
      if (writings.shift()) client.transactional.giveBack(producer);
    }
  }

  private async abort(): Promise<void> {
    await Promise.all(this.writings.splice(0).map(({ client, producer }) => client.transactional.abort(producer)));
  }
}
