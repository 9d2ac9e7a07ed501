import { defineService } from '@headrace/sdk';
import { ConnectionFactory, factoryOf, factoryOption, jndiProperties, validateFactory } from './connection-factory.ts';

export default defineService({
  type: 'org.apache.nifi.jms.cf.JndiJmsConnectionFactoryProvider',
  summary: 'Says where a JMS broker is, in the JNDI settings of ActiveMQ, Artemis or Qpid JMS.',
  details: 'See [Messaging](../messaging.md).',
  differences: ['No directory, such as LDAP or an application server, is asked: it would answer with a Java object.'],
  provides: [ConnectionFactory],
  properties: jndiProperties,
  dynamic: factoryOption,
  validate: validateFactory,
  create: (values) => factoryOf(values),
});
