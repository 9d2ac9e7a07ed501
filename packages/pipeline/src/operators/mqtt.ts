import { address, duration, flag, oneOf, record, required, text, unsupported, type Values } from '../fields/index.ts';
import { defineOperator, type Part } from '../operator.ts';
import { auth, ssl, sslService } from './connection.ts';

const QUALITIES = ['AT_MOST_ONCE', 'AT_LEAST_ONCE', 'EXACTLY_ONCE'] as const;

const connection = {
  address: required(address),
  identifier: text,
  qos: oneOf(QUALITIES),
  auth,
  ssl,
  websocket: unsupported('start the address with ws:// or wss:// instead.'),
  oauth: unsupported('give the token as auth.password instead.'),
  connect: record({ sessionExpiryInterval: duration }),
};

function connectionProperties(values: Values<typeof connection>): Part['properties'] {
  const { scheme = values.ssl ? 'ssl' : 'tcp', host, port = scheme === 'ssl' ? 8883 : 1883, path } = values.address;
  return {
    'Broker URI': `${scheme}://${host || 'localhost'}:${port}${path}`,
    'MQTT Specification Version': 5,
    'Client ID': values.identifier,
    'Quality of Service': QUALITIES.indexOf(values.qos ?? 'AT_LEAST_ONCE'),
    'Session Expiry Interval': values.connect?.sessionExpiryInterval,
    Username: values.auth?.username,
    Password: values.auth?.password,
    'SSL Context Service': sslService(values.ssl),
  };
}

export const mqttSource = defineOperator(
  'source',
  'mqtt',
  { ...connection, topicFilter: required(text), groupName: text },
  (values) => ({
    type: 'org.apache.nifi.processors.mqtt.ConsumeMQTT',
    properties: {
      ...connectionProperties(values),
      'Topic Filter': values.topicFilter,
      'Group ID': values.groupName,
      // Only a session that outlives the process can send again what was not acknowledged.
      'Session State': values.identifier === undefined,
      'Max Queue Size': 10_000,
    },
  }),
);

export const mqttSink = defineOperator(
  'sink',
  'mqtt',
  { ...connection, topic: required(text), retain: flag },
  (values) => ({
    type: 'org.apache.nifi.processors.mqtt.PublishMQTT',
    properties: { ...connectionProperties(values), Topic: values.topic, 'Retain Message': values.retain ?? false },
  }),
);
