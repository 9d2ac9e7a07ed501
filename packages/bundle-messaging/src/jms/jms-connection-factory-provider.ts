import { defineService } from '@headrace/sdk';
import {
  ConnectionFactory,
  factoryOf,
  factoryOption,
  factoryProperties,
  validateFactory,
} from './connection-factory.ts';

export default defineService({
  type: 'org.apache.nifi.jms.cf.JMSConnectionFactoryProvider',
  summary: 'Says where a JMS broker is, such as ActiveMQ or Artemis.',
  details: 'See [Messaging](../messaging.md).',
  differences: ["The broker is reached over AMQP 1.0, and no vendor's jar is loaded."],
  provides: [ConnectionFactory],
  properties: factoryProperties,
  dynamic: factoryOption,
  validate: validateFactory,
  create: (values) => factoryOf(values),
});
