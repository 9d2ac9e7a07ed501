import { property, TlsContext, type Values } from '@headrace/sdk';
import { PORT_RANGE } from '../properties.ts';

export const senderProperties = {
  host: property.text('Hostname', { default: 'localhost', expressions: 'environment', description: 'Where to send.' }),
  port: property.integer('Port', {
    ...PORT_RANGE,
    required: true,
    expressions: 'environment',
    description: 'Its port.',
  }),
  timeout: property.duration('Timeout', {
    default: '10 seconds',
    expressions: 'environment',
    description: 'How long connecting may take, and how long the receiver may take nothing.',
  }),
  idleTime: property.duration('Idle Connection Expiration', {
    default: '15 seconds',
    expressions: 'environment',
    description: 'A connection that is unused for this long is closed.',
  }),
  socketBuffer: property.tuning('Max Size of Socket Send Buffer', { formerly: 'Send Buffer Size' }),
};

export const tls = property.service('SSL Context Service', TlsContext, {
  description: "Connects with TLS. The receiver's certificate must be for Hostname.",
});

export type SenderValues = Values<typeof senderProperties> & {
  readonly tls?: TlsContext | undefined;
  readonly connectionEach?: boolean;
};

export const CHECKS_HOST_NAME = "Over TLS, the receiver's certificate must be for Hostname. NiFi does not check that.";
