import { randomBytes } from 'node:crypto';
import { property, TlsContext, type ProcessorContext, type Validation, type Values } from '@headrace/sdk';
import { clientIdFor } from '../common/copies.ts';
import { recordProperties } from '../common/records.ts';
import { addressOf, type Address } from '../common/sockets.ts';

export interface MqttBroker extends Address {
  readonly isSecure: boolean;
  /** Set for a WebSocket. */
  readonly url: string | undefined;
}

export const QUALITIES = { 0: '0 - At most once', 1: '1 - At least once', 2: '2 - Exactly once' };
const VERSIONS = { 0: 'v3 AUTO', 5: 'v5.0', 4: 'v3.1.1', 3: 'v3.1.0' };
const PORTS: Readonly<Record<string, number>> = { 'tcp:': 1883, 'ssl:': 8883, 'ws:': 80, 'wss:': 443 };

function parseBrokers(text: string): { text: string; list: MqttBroker[] } {
  const list = text.split(',').map((item) => {
    const url = URL.canParse(item.trim()) ? new URL(item.trim()) : undefined;
    const port = url && PORTS[url.protocol];
    if (!port) throw new Error('expected URIs that start with tcp://, ssl://, ws:// or wss://');
    if (url.pathname === '/' && url.protocol.startsWith('ws')) url.pathname = '/mqtt';
    const isSecure = url.protocol === 'ssl:' || url.protocol === 'wss:';
    return { ...addressOf(url, port), isSecure, url: url.protocol.startsWith('ws') ? url.href : undefined };
  });
  return { text, list };
}

const withWill = { will: [] };

export const mqttProperties = {
  brokers: property.parsed('Broker URI', parseBrokers, {
    required: true,
    expressions: 'environment',
    description: 'Such as `tcp://host:1883`; also `ssl`, `ws` and `wss`. Several, with commas, are tried in turn.',
  }),
  version: property.oneOf('MQTT Specification Version', VERSIONS, {
    default: '0',
    description: '`v3 AUTO` tries 3.1.1, and then 3.1.',
  }),
  username: property.text('Username', { expressions: 'environment', description: 'Who logs in.' }),
  password: property.secret('Password', { description: "That user's password." }),
  tls: property.service('SSL Context Service', TlsContext, {
    description: 'The keys and authorities for `ssl` and `wss`.',
  }),
  isClean: property.oneOf(
    'Session State',
    { true: 'Clean Session', false: 'Resume Session' },
    {
      default: 'true',
      formerly: 'Session state',
      description:
        'With Resume Session, the broker keeps messages for a consumer that is away. A publisher needs none.',
    },
  ),
  sessionExpiry: property.duration('Session Expiry Interval', {
    default: '24 hrs',
    when: { version: ['5'], isClean: ['false'] },
    description: 'How long it keeps them.',
  }),
  clientId: property.text('Client ID', {
    expressions: 'environment',
    description: 'Names the session. Without one, it is random.',
  }),
  ...recordProperties,
  demarcator: property.text('Message Demarcator', {
    formerly: 'message-demarcator',
    expressions: 'environment',
    description: 'With it, a FlowFile holds many messages, and this stands between them.',
  }),
  connectTimeout: property.integer('Connection Timeout', {
    default: '30',
    min: 0,
    formerly: 'Connection Timeout (seconds)',
    description: 'In seconds.',
  }),
  keepAlive: property.integer('Keep Alive', {
    default: '60',
    min: 0,
    max: 65_535,
    formerly: 'Keep Alive Interval (seconds)',
    description: 'The seconds between signs of life, or 0 for none.',
  }),
  will: property.text('Last Will Message', { description: 'The broker publishes it if this client vanishes.' }),
  willTopic: property.text('Last Will Topic', { required: true, when: withWill, description: 'Where it does so.' }),
  willRetain: property.boolean('Last Will Retain', {
    default: 'false',
    when: withWill,
    description: 'Whether it retains it.',
  }),
  willQos: property.oneOf('Last Will QoS Level', QUALITIES, {
    default: '0',
    when: withWill,
    description: 'Its quality of service.',
  }),
};

export type MqttValues = Omit<Values<typeof mqttProperties>, 'dynamic'>;

export const QOS_FORMERLY = ['Quality of Service(QoS)', 'Quality of Service (QoS)'];

export function validateMqtt({ reader, demarcator, tls, brokers }: MqttValues, validation: Validation): void {
  if (reader && demarcator) validation.error('Set "Record Reader" or "Message Demarcator", not both.');
  if (tls && !brokers.list.every(({ isSecure }) => isSecure))
    validation.warn('"SSL Context Service" applies only to a URI that starts with ssl:// or wss://.');
}

/** A random one has the 23 characters that every broker must take. */
export const mqttClientId = ({ clientId }: MqttValues, context: ProcessorContext): string =>
  clientIdFor(clientId, context) ?? `headrace${randomBytes(8).toString('hex').slice(1)}`;
