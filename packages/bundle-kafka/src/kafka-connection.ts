import { property, serviceType } from '@headrace/sdk';
import type { KafkaClient } from './client/kafka-client.ts';

export const KafkaConnection = serviceType<KafkaClient>('org.apache.nifi.kafka.service.api.KafkaConnectionService');

export const connectionProperty = property.service('Kafka Connection Service', KafkaConnection, {
  required: true,
  description: 'The cluster, and how to sign in to it.',
});
