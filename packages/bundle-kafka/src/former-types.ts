import type { Properties, Secret, Settings } from '@headrace/sdk';
import { connectionProperty } from './kafka-connection.ts';

const SERVICE = 'org.apache.nifi.kafka.service.Kafka3ConnectionService';
const BROKERS = ['bootstrap.servers', 'Kafka Brokers', 'Known Brokers'];

export const isFromNifi1 = ({ type }: Settings): boolean => type.startsWith('org.apache.nifi.processors.kafka.');

/** Unlike `takeSetting`, it keeps an empty value, which differs from the default as a demarcator. */
export function take({ properties }: Settings, ...names: string[]): string | Secret | undefined {
  const [value] = names.flatMap((name) => properties.get(name) ?? []);
  for (const name of names) properties.delete(name);
  return value;
}

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

/** GetKafka and PutKafka read these escapes in a demarcator. */
export const unescaped = (text: string | Secret): string | Secret =>
  typeof text === 'string' ? text.replace(/\\([nrt])/g, (_, letter: string) => ESCAPES[letter]!) : text;

/** In NiFi 1 each processor had the connection's properties, so all that it does not declare goes to a service. */
export function moveConnectionToService(settings: Settings, declared: Properties): void {
  const { properties } = settings;
  const own = Object.values(declared).map(({ name }) => name);
  const brokers = take(settings, ...BROKERS) ?? 'localhost:9092';
  const moved = [...properties.keys()]
    .filter((name) => !own.includes(name))
    .map((name) => [name, take(settings, name)] as const);
  properties.set(
    connectionProperty.name,
    settings.addService(SERVICE, { 'bootstrap.servers': brokers, ...Object.fromEntries(moved) }),
  );
}
