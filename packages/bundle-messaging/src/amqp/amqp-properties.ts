import { property, TlsContext, type Validation, type Values } from '@headrace/sdk';
import { addressOf, type Address } from '../common/sockets.ts';

const parseBrokers = (text: string): Address[] =>
  text.split(',').map((item) => {
    if (!URL.canParse(`amqp://${item.trim()}`) || item.includes('/')) throw new Error('expected a list of host:port');
    return addressOf(new URL(`amqp://${item.trim()}`), 5672);
  });

export const amqpProperties = {
  brokers: property.parsed('Brokers', parseBrokers, {
    expressions: 'environment',
    description: 'A list of `host:port`, tried in turn. It replaces Host Name and Port.',
  }),
  host: property.text('Host Name', { default: 'localhost', expressions: 'environment', description: 'Of the broker.' }),
  port: property.integer('Port', {
    default: '5672',
    min: 1,
    max: 65_535,
    expressions: 'environment',
    description: 'Of the broker.',
  }),
  virtualHost: property.text('Virtual Host', { expressions: 'environment', description: 'Without one, `/`.' }),
  username: property.text('Username', {
    formerly: 'User Name',
    expressions: 'environment',
    description: 'Who logs in.',
  }),
  password: property.secret('Password', { description: "That user's password." }),
  version: property.oneOf('AMQP Version', ['0.9.1'], {
    default: '0.9.1',
    description: 'For AMQP 1.0, use the JMS processors.',
  }),
  tls: property.service('SSL Context Service', TlsContext, {
    formerly: 'ssl-context-service',
    description: 'Turns TLS on.',
  }),
  usesCertificate: property.boolean('Client Certificate Authentication Enabled', {
    default: 'false',
    formerly: ['cert-authentication', 'Use Client Certificate Authentication', 'Use Certificate Authentication'],
    description: 'Logs in as the subject of the client certificate.',
  }),
  clientAuth: property.tuning('Client Auth', { formerly: 'ssl-client-auth' }),
};

export type AmqpValues = Omit<Values<typeof amqpProperties>, 'dynamic'>;

export function validateLogin({ usesCertificate, tls, username }: AmqpValues, validation: Validation): void {
  if (usesCertificate && !tls) validation.error('A login by certificate needs an "SSL Context Service".');
  if (usesCertificate && username) validation.error('Log in with a certificate or with "Username", not both.');
}

/** Message properties that are text. Each has the attribute `amqp$<name>`. */
export const TEXT_PROPERTIES = [
  'appId',
  'contentEncoding',
  'contentType',
  'correlationId',
  'replyTo',
  'expiration',
  'messageId',
  'type',
  'userId',
  'clusterId',
] as const;
