import { property, type ProcessorContext, type Validation, type Values } from '@headrace/sdk';
import { clientIdFor } from '../common/copies.ts';
import { recordProperties } from '../common/records.ts';
import {
  ConnectionFactory,
  factoryOf,
  factoryProperties,
  jndiProperties,
  validateFactory,
  type factoryOption,
} from './connection-factory.ts';

export const jmsProperties = {
  factory: property.service('Connection Factory Service', ConnectionFactory, {
    description: 'Where the broker is. Without it, the JMS or JNDI properties of this processor say so.',
  }),
  destination: property.text('Destination Name', {
    required: true,
    expressions: 'flowfile',
    description: 'The queue or topic.',
  }),
  kind: property.oneOf('Destination Type', ['QUEUE', 'TOPIC'], {
    default: 'QUEUE',
    description: 'Which of the two it is.',
  }),
  username: property.text('User Name', { expressions: 'environment', description: 'Who logs in.' }),
  password: property.secret('Password', { description: "That user's password." }),
  clientId: property.text('Connection Client ID', {
    expressions: 'environment',
    description: 'Names this client, and so its durable subscriptions.',
  }),
  charset: property.charset('Character Set', {
    default: 'UTF-8',
    formerly: 'character-set',
    expressions: 'flowfile',
    description: 'Of the content of a FlowFile that stands for a text message.',
  }),
  sessionCache: property.tuning('Session Cache Size', { formerly: 'Session Cache size' }),
  ...recordProperties,
  ...factoryProperties,
  ...jndiProperties,
};

type JmsValues = Values<typeof jmsProperties, typeof factoryOption>;

export function validateConnection(values: JmsValues, validation: Validation): void {
  if (values.factory) return;
  if (values.factoryClass && values.contextClass)
    validation.error('Both a JMS connection factory and a JNDI context are set. Keep one.');
  else if (values.uri || values.providerUrl || values.factoryClass || values.contextClass)
    validateFactory(values, validation);
  else validation.error('Set "Connection Factory Service", or "JMS Broker URI".', 'missing-property');
}

export function connectionOf(values: JmsValues, context: ProcessorContext): ConnectionFactory {
  const factory = values.factory ?? factoryOf(values);
  const { username, password } = values.username ? values : factory;
  return { ...factory, username, password, clientId: clientIdFor(values.clientId ?? factory.clientId, context) };
}
