import type { Share } from '@headrace/sdk';
import { Cluster, UNKNOWN_TOPIC } from './cluster.ts';
import { Consumer, type ConsumerOptions } from './consumer.ts';
import { answerError } from './errors.ts';
import { Producer } from './producer.ts';
import type { ClientSettings } from './settings.ts';
import { TransactionalProducers } from './transactional-producers.ts';

/** What the connection service gives to processors. Nothing connects until it is used. */
export class KafkaClient {
  readonly settings: ClientSettings;
  readonly transactional: TransactionalProducers;
  private readonly cluster: Cluster;

  constructor(settings: ClientSettings) {
    this.settings = settings;
    this.transactional = new TransactionalProducers(settings);
    this.cluster = new Cluster(settings);
  }

  consumer(options: ConsumerOptions, { index, count }: Share): Consumer {
    const { instanceId } = this.settings;
    return new Consumer(
      { ...this.settings, instanceId: instanceId && count > 1 ? `${instanceId}-${index}` : instanceId },
      options,
    );
  }

  producer(waitsForReplicas: boolean): Producer {
    return new Producer(this.settings, { waitsForReplicas });
  }

  /** Has the topic made, if the broker makes topics on first use. */
  partitionCount(topic: string): Promise<number> {
    const count = async (): Promise<number> => {
      const leaders = (await this.cluster.describe([topic], true)).get(topic);
      if (!leaders?.length) throw answerError(UNKNOWN_TOPIC, 'It does not exist');
      return leaders.length;
    };
    return this.cluster.retrying(`look up the topic "${topic}"`, count, this.settings.metadataTimeout);
  }

  close(): void {
    this.transactional.close();
    this.cluster.close();
  }
}
