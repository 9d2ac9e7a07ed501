import type { ChainComponent, ChainStep } from '@headrace/testing';

type Properties = Readonly<Record<string, string | null>>;

export const connection = (address: string, properties: Properties = {}): ChainComponent => ({
  type: 'Kafka3ConnectionService',
  properties: { 'bootstrap.servers': address, 'max.block.ms': '60 sec', ...properties },
});

/** The group is named after the topic. */
export const consume = (topic: string, properties: Properties = {}): ChainStep => ({
  type: 'ConsumeKafka',
  properties: {
    'Kafka Connection Service': 'kafka',
    Topics: topic,
    'Group ID': topic,
    'auto.offset.reset': 'earliest',
    ...properties,
  },
});

export const publish = (topic: string, properties: Properties = {}): ChainStep => ({
  type: 'PublishKafka',
  properties: { 'Kafka Connection Service': 'kafka', 'Topic Name': topic, ...properties },
});
