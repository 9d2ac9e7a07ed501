import { defineService, property } from '@headrace/sdk';
import { clientProperties, validateOtherProperties } from './client-properties.ts';
import type { Address } from './client/settings.ts';
import { KafkaConnection } from './kafka-connection.ts';
import { loginProperties, loginSettings, SASL_EXTENSION, validateLogin } from './login.ts';

function parseServers(text: string): Address[] {
  const servers = text.split(',').flatMap((server) => server.trim() || []);
  return (servers.length > 0 ? servers : ['']).map((server) => {
    const [, bracketed, plain, port] = /^(?:\w+:\/\/)?(?:\[([^\]]+)\]|([^\s:/]+)):(\d{1,5})$/.exec(server) ?? [];
    if (!(Number(port) < 2 ** 16)) throw new Error('expected host:port pairs, separated by commas');
    return { host: (bracketed ?? plain)!, port: Number(port) };
  });
}

export default defineService({
  type: 'org.apache.nifi.kafka.service.Kafka3ConnectionService',
  summary: 'Connects ConsumeKafka and PublishKafka to a cluster of Kafka 2.5 or later.',
  details: 'It connects when it is first used. See [Kafka](../kafka.md).',
  differences: [
    'Kerberos, AWS IAM and delegation tokens are refused.',
    'A Kafka client property that is neither listed here nor pure tuning is refused by name.',
    'A consumer does not create a missing topic unless `allow.auto.create.topics` is true.',
  ],
  provides: [KafkaConnection],
  properties: {
    servers: property.parsed('bootstrap.servers', parseServers, {
      required: true,
      formerly: ['Bootstrap Servers', 'Kafka Brokers', 'Known Brokers'],
      expressions: 'environment',
      description: 'Some of the brokers, as `host:port`, separated by commas.',
    }),
    ...loginProperties,
    isolation: property.oneOf(
      'isolation.level',
      { read_committed: 'Read Committed', read_uncommitted: 'Read Uncommitted' },
      {
        default: 'read_committed',
        formerly: 'Transaction Isolation Level',
        description: 'Whether to leave out messages of open and aborted transactions.',
      },
    ),
    honorsTransactions: property.boolean('honor-transactions', {
      default: 'true',
      formerly: 'Honor Transactions',
      description: "NiFi 1's way to say it: false is `read_uncommitted`.",
    }),
    maxPollRecords: property.integer('max.poll.records', {
      default: '10000',
      min: 1,
      formerly: 'Max Poll Records',
      description: 'The most messages in one FlowFile.',
    }),
    timeout: property.duration('default.api.timeout.ms', {
      default: '60 sec',
      formerly: ['Client Timeout', 'Communications Timeout'],
      description: 'How long to keep trying while the cluster cannot be reached.',
    }),
    metadataTimeout: property.duration('max.block.ms', {
      default: '5 sec',
      formerly: 'Max Metadata Wait Time',
      expressions: 'environment',
      description: 'How long a publisher waits for a topic that it does not know yet.',
    }),
    replicationTimeout: property.duration('ack.wait.time', {
      default: '5 sec',
      formerly: 'Acknowledgment Wait Time',
      description: 'How long a broker waits for its replicas before the message is tried again.',
    }),
    ...clientProperties,
  },
  dynamic: property.text('A Kafka client property', {
    expressions: 'environment',
    description: `Tuning, such as \`linger.ms\`, is accepted and has no effect. \`${SASL_EXTENSION}NAME\` is sent with a token.`,
  }),
  migrate({ properties }) {
    // A login module stands in for these, so they are no longer missing.
    const jaas = properties.get('sasl.jaas.config');
    if (jaas) properties.set('sasl.username', '').set('sasl.password', jaas);
    // As a client property of NiFi 1, it is a number of milliseconds.
    const timeout = String(properties.get('default.api.timeout.ms'));
    if (/^\d+$/.test(timeout)) properties.set('default.api.timeout.ms', `${timeout} ms`);
  },
  validate(values, validation) {
    validateLogin(values, validation);
    validateOtherProperties(
      new Map([...values.dynamic].filter(([name]) => !name.startsWith(SASL_EXTENSION))),
      validation,
    );
  },
  async create(values, { log }) {
    const { KafkaClient } = await import('./client/kafka-client.ts');
    return new KafkaClient({
      ...values,
      ...loginSettings(values, values.dynamic),
      log,
      readsCommitted: values.isolation === 'read_committed' && values.honorsTransactions,
      heartbeatInterval: Math.min(values.heartbeatInterval, values.sessionTimeout / 3),
      deliveryTimeout: values.deliveryTimeout ?? values.timeout,
      instanceId: values.instanceId || undefined,
    });
  },
});
