import { defineProcessor, property, type FlowFile } from '@headrace/sdk';
import type { QoS } from 'mqtt-packet';
import { PublishStep, type Parts } from '../common/publish-step.ts';
import { recordBodies } from '../common/records.ts';
import { splitterFor } from './demarcated.ts';
import { mqttClientId, mqttProperties, QOS_FORMERLY, validateMqtt } from './mqtt-properties.ts';
import type { MqttLabel } from './sender.ts';

function parseTopic(text: string): string {
  if (!/^[^#+\p{Cc}]+$/u.test(text) || Buffer.byteLength(text) > 65_535)
    throw new Error('expected a topic, without # or + or control characters');
  return text;
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.mqtt.PublishMQTT',
  summary: 'Publishes each FlowFile, or its records or parts, to an MQTT topic, and waits for the broker to take them.',
  details: 'See [Messaging](../messaging.md).',
  differences: [
    'At QoS 0 it waits until the broker has read the messages.',
    'A demarcator such as `|`, which as a regular expression would split at every character, is taken as text.',
    'If `failure` is auto-terminated, a broker that is out of reach rolls the transaction back.',
  ],
  effect: 'writes',
  properties: {
    ...mqttProperties,
    topic: property.parsed('Topic', parseTopic, {
      required: true,
      expressions: 'flowfile',
      description: 'Where to publish.',
    }),
    retain: property.boolean('Retain Message', {
      required: true,
      expressions: 'flowfile',
      description: 'The broker keeps the last message for later subscribers.',
    }),
    qos: property.integer('Quality of Service', {
      required: true,
      min: 0,
      max: 2,
      formerly: QOS_FORMERLY,
      expressions: 'flowfile',
      description: '0 for at most once, 1 for at least once, 2 for exactly once.',
    }),
  },
  relationships: ['success', 'failure'],
  validate: validateMqtt,
  create(values, context) {
    const { reader, writer, demarcator } = values;
    const clientId = mqttClientId(values, context);
    const split = demarcator ? splitterFor(demarcator) : undefined;
    const of: Parts['of'] | undefined = reader
      ? (flowFile) => recordBodies(reader, writer!, flowFile, context)
      : split && (({ content }) => split(content));
    return new PublishStep<MqttLabel>(
      {
        connect: async () => (await import('./sender.ts')).MqttSender.open(values, clientId),
        labelOf: (flowFile: FlowFile) => ({
          topic: values.topic(flowFile),
          qos: values.qos(flowFile) as QoS,
          retain: values.retain(flowFile),
        }),
        parts: of && { of, progressAttribute: `${context.id}.mqtt.publish.failed.index` },
      },
      context,
    );
  },
});
