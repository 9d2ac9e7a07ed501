// NiFi configures a vendor's Java client. From those settings we take where the broker is, and how to log in.
import {
  describeError,
  property,
  Secret,
  serviceType,
  TlsContext,
  UnsupportedError,
  type Validation,
  type Values,
} from '@headrace/sdk';
import { addressOf, type Address } from '../common/sockets.ts';

export interface JmsBroker extends Address {
  readonly isSecure: boolean;
}

export interface ConnectionFactory {
  readonly brokers: readonly JmsBroker[];
  readonly tls?: TlsContext | undefined;
  readonly username?: string | undefined;
  readonly password?: Secret | undefined;
  readonly clientId?: string | undefined;
}

export const ConnectionFactory = serviceType<ConnectionFactory>('JMSConnectionFactoryProviderDefinition');

const NO_JARS = 'Not loaded: Headrace has its own AMQP 1.0 client.';

export const factoryProperties = {
  factoryClass: property.text('JMS Connection Factory Implementation Class', {
    formerly: ['cf', 'MQ ConnectionFactory Implementation'],
    expressions: 'environment',
    description: 'A class of ActiveMQ, Artemis or Qpid JMS. With an `amqp://` or `amqps://` URI, any class.',
  }),
  libraries: property.tuning('JMS Client Libraries', {
    formerly: [
      'cflib',
      'MQ Client Libraries path (i.e., /usr/jms/lib)',
      'MQ Client Libraries path (i.e. /usr/jms/lib)',
    ],
    description: NO_JARS,
  }),
  uri: property.text('JMS Broker URI', {
    formerly: ['broker', 'Broker URI'],
    expressions: 'environment',
    description: 'Such as `tcp://host:61616`, `amqps://host` or `failover:(…,…)`. The port must take AMQP 1.0.',
  }),
  tls: property.service('JMS SSL Context Service', TlsContext, {
    formerly: 'SSL Context Service',
    description: 'The keys and authorities for an `ssl://` or `amqps://` URI.',
  }),
};

export const jndiProperties = {
  contextClass: property.text('JNDI Initial Context Factory Class', {
    formerly: ['java.naming.factory.initial', 'Initial Naming Factory Class'],
    expressions: 'environment',
    description: 'That of ActiveMQ, Artemis or Qpid JMS, which need no directory server.',
  }),
  providerUrl: property.text('JNDI Provider URL', {
    formerly: ['java.naming.provider.url', 'Naming Provider URL'],
    expressions: 'environment',
    description: "The broker's URI, unless a property `connectionFactory.<name>` gives it.",
  }),
  factoryName: property.text('JNDI Name of the Connection Factory', {
    formerly: ['connection.factory.name', 'Connection Factory Name'],
    expressions: 'environment',
    description: 'Selects among the properties `connectionFactory.<name>`.',
  }),
  jndiLibraries: property.tuning('JNDI / JMS Client Libraries', {
    formerly: ['naming.factory.libraries', 'Naming Factory Libraries'],
    description: NO_JARS,
  }),
  principal: property.text('JNDI Principal', {
    formerly: 'java.naming.security.principal',
    expressions: 'environment',
    description: 'The user, where nothing else names one.',
  }),
  credentials: property.secret('JNDI Credentials', {
    formerly: 'java.naming.security.credentials',
    description: "That user's password.",
  }),
};

export const factoryOption = property.text('An option of the connection factory', {
  expressions: 'environment',
  description: '`brokerURL`, `userName`, `password` and `clientID` apply. Options that tune a Java client do not.',
});

export type FactoryValues = Partial<Values<typeof factoryProperties & typeof jndiProperties, typeof factoryOption>>;

const DEFAULT_PORTS: Readonly<Record<string, number>> = { amqp: 5672, amqps: 5671 };
const SCHEMES = /^(amqps?|(tcp|ssl|nio|auto|amqp)(\+nio)?(\+ssl)?)$/;

/** The brokers of a URI or a failover list. Its options are added to `options`. */
function brokersOf(uri: string, options: Map<string, string>): JmsBroker[] {
  const [, list = uri, shared = ''] = /^(?:failover:(?:\/\/)?)?\((.*)\)\??(.*)$/i.exec(uri) ?? [];
  const read = (query: string): void => {
    for (const [name, value] of new URLSearchParams(query.replaceAll(';', '&').replaceAll('+', '%2B')))
      options.set(name, value);
  };
  read(shared);
  return list
    .replace(/^failover:(\/\/)?/i, '')
    .split(/,(?=[^,]*:)/)
    .map((text) => {
      const full = text.includes('://') ? text.trim() : `tcp://${text.trim()}`;
      if (!URL.canParse(full)) throw new Error('Expected a broker URI such as tcp://host:61616.');
      const url = new URL(full);
      const scheme = url.protocol.slice(0, -1);
      if (!SCHEMES.test(scheme))
        throw new UnsupportedError(`A broker cannot be reached by ${scheme}://. Use tcp, ssl, amqp or amqps.`);
      read(url.search);
      const isSecure = /ssl|amqps/.test(scheme) || options.get('sslEnabled') === 'true';
      return { ...addressOf(url, DEFAULT_PORTS[scheme] ?? 61616), isSecure };
    });
}

export function factoryOf(values: FactoryValues, onIgnored?: (names: string[]) => void): ConnectionFactory {
  const options = new Map(values.dynamic);
  const take = (...names: string[]): string | undefined => {
    const wanted = names.map((name) => name.toLowerCase());
    const keys = [...options.keys()].filter((key) => wanted.includes(key.toLowerCase().replace(/^jms\./, '')));
    const value = options.get(keys[0]!);
    for (const key of keys) options.delete(key);
    return value;
  };
  const { factoryName } = values;
  const uri = (
    take(`connectionFactory.${factoryName}`, `connection.${factoryName}.brokerURL`, 'brokerURL', 'remoteURI') ??
    values.uri ??
    values.providerUrl
  )?.trim();
  const vendorClass = values.factoryClass ?? values.contextClass;
  if (vendorClass && !/\.(activemq|artemis|qpid\.jms)\./.test(vendorClass) && !/\bamqps?:/.test(uri ?? ''))
    throw new UnsupportedError(
      `${vendorClass} is a Java client with a protocol of its own. Headrace speaks AMQP 1.0: if the broker does too, give its amqp:// or amqps:// URI.`,
    );
  if (!uri) throw new Error('No broker is named. Set "JMS Broker URI" or "JNDI Provider URL".');
  const brokers = brokersOf(uri, options);
  const password = take('password');
  const factory = {
    brokers,
    tls: values.tls,
    username: take('userName', 'user') ?? values.principal,
    password: password === undefined ? values.credentials : new Secret(password),
    clientId: take('clientID'),
  };
  take('sslEnabled');
  const store = [...options.keys()].find((name) => /(key|trust)Store/i.test(name));
  if (store)
    throw new UnsupportedError(`The option "${store}" is not read. Put the stores in "JMS SSL Context Service".`);
  if (options.size > 0) onIgnored?.([...options.keys()]);
  return factory;
}

export function validateFactory(values: FactoryValues, validation: Validation): void {
  try {
    const { brokers, tls } = factoryOf(values, (names) =>
      validation.warn(`These options are for a Java client, and have no effect: ${names.join(', ')}.`),
    );
    if (tls && !brokers.every(({ isSecure }) => isSecure))
      validation.warn('"JMS SSL Context Service" applies only to a URI that starts with ssl:// or amqps://.');
  } catch (error) {
    validation.error(describeError(error), error instanceof UnsupportedError ? 'unsupported-value' : 'invalid-value');
  }
}
