// Properties of Java's Kafka client, which NiFi takes as dynamic properties and passes on.
import { property, UnsupportedError, type Validation } from '@headrace/sdk';
import type { AssignorName } from './client/settings.ts';

const ASSIGNORS: Readonly<Record<string, AssignorName>> = { RangeAssignor: 'range', RoundRobinAssignor: 'roundrobin' };

function parseAssignors(text: string): AssignorName[] {
  const known = text.split(',').flatMap((name) => ASSIGNORS[name.trim().split('.').at(-1)!] ?? []);
  if (known.length === 0) throw new UnsupportedError('list RangeAssignor or RoundRobinAssignor too');
  return known;
}

const evaluated = { expressions: 'environment' } as const;
const milliseconds = { ...evaluated, min: 1 } as const;

export const clientProperties = {
  clientId: property.text('client.id', {
    ...evaluated,
    default: 'headrace',
    description: 'The name that the brokers see.',
  }),
  jaas: property.secret('sasl.jaas.config', {
    ...evaluated,
    description: 'A login module with `username` and `password`, in place of those properties.',
  }),
  hostnameCheck: property.text('ssl.endpoint.identification.algorithm', {
    default: 'https',
    description: "If empty, a broker's certificate need not be for its host name.",
  }),
  requestTimeout: property.integer('request.timeout.ms', {
    ...milliseconds,
    default: '30000',
    description: 'How long one request may take.',
  }),
  sessionTimeout: property.integer('session.timeout.ms', {
    ...milliseconds,
    default: '45000',
    description: 'After this, the partitions of a silent consumer go to others.',
  }),
  heartbeatInterval: property.integer('heartbeat.interval.ms', {
    ...milliseconds,
    default: '3000',
    description: 'At most a third of the session timeout is used.',
  }),
  rebalanceTimeout: property.integer('max.poll.interval.ms', {
    ...milliseconds,
    default: '300000',
    description: 'How long a rebalance waits for an open transaction.',
  }),
  instanceId: property.text('group.instance.id', {
    ...evaluated,
    description: 'A name that is unique in the group and outlasts restarts.',
  }),
  assignors: property.parsed('partition.assignment.strategy', parseAssignors, {
    default: 'RangeAssignor,RoundRobinAssignor',
    description: 'How a group shares out partitions.',
  }),
  consumersCreateTopics: property.boolean('allow.auto.create.topics', {
    default: 'false',
    description: 'Whether a consumer asks for a missing topic to be made.',
  }),
  deliveryTimeout: property.integer('delivery.timeout.ms', {
    ...milliseconds,
    description: 'How long a message is tried. If unset, Client Timeout.',
  }),
  isIdempotent: property.boolean('enable.idempotence', {
    default: 'true',
    description: 'Numbers messages so that a retry doubles none. It needs replicated delivery.',
  }),
  transactionalId: property.text('transactional.id', {
    ...evaluated,
    description: 'A name that is unique to this replica and outlasts restarts. Numbers are added to it.',
  }),
  transactionTimeout: property.integer('transaction.timeout.ms', {
    ...milliseconds,
    description:
      'When the broker aborts an open transaction. If unset, a minute, and more after a transaction has outlasted that.',
  }),
};

/** They change no result here. NiFi itself overrides the serializers and automatic commits. */
const TUNING =
  /^(batch\.size|linger\.ms|buffer\.memory|retries|max\.in\.flight\..*|(fetch|max\.partition\.fetch)\..*|(send|receive)\.buffer\.bytes|.*\.backoff\..*|connections\.max\.idle\.ms|socket\.connection\..*|metadata\.max\..*|client\.(rack|dns\.lookup)|check\.crcs|compression\.\w+\.level|metrics?\..*|enable\.metrics\.push|(key|value)\.(de)?serializer|enable\.auto\.commit|auto\.commit\.interval\.ms)$/;
const MONITORING_INTERCEPTORS = /^(\s*[\w.]+\.Monitoring(Producer|Consumer)Interceptor\s*,?)*$/;

export function validateOtherProperties(others: ReadonlyMap<string, string>, validation: Validation): void {
  for (const [name, value] of others) {
    if (TUNING.test(name) || (name === 'group.protocol' && value.toLowerCase() === 'classic')) continue;
    if (name === 'interceptor.classes' && MONITORING_INTERCEPTORS.test(value))
      validation.warn(
        'Monitoring interceptors are Java code and do not run, so their dashboards will not show this client.',
      );
    else {
      const hint = name.startsWith('ssl.') ? ' Use an SSL Context Service.' : '';
      validation.error(`The Kafka client property "${name}" is not supported.${hint}`, 'unsupported-value');
    }
  }
}
