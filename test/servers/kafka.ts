import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from './free-port.ts';
import { startServer } from './server-process.ts';
import { toolPath } from './tools.ts';

export interface KafkaOptions {
  /** More listeners, each by its security protocol, such as `SASL_SSL`. */
  readonly listeners?: readonly string[];
  /** Lines of server.properties. */
  readonly settings?: Readonly<Record<string, string>>;
  /** A user for SCRAM-SHA-512. */
  readonly scram?: { readonly username: string; readonly password: string };
  /** Lets the JVM optimise fully, which slows its start. */
  readonly forSpeed?: boolean;
}

export interface Kafka {
  /** `host:port`, without TLS or a login. */
  readonly address: string;
  /** The same for each of `listeners`. */
  readonly addresses: Readonly<Record<string, string>>;
  /** Kills it and brings it back on the same ports, with the same data. */
  restart(): Promise<void>;
  /** Also deletes the data. */
  stop(): Promise<void>;
}

/** One small broker, which answers soon and makes a topic of three partitions when it is first written to. */
const SETTINGS = {
  'process.roles': 'broker,controller',
  'node.id': '1',
  'controller.listener.names': 'CONTROLLER',
  'inter.broker.listener.name': 'PLAINTEXT',
  'num.partitions': '3',
  'offsets.topic.num.partitions': '1',
  'offsets.topic.replication.factor': '1',
  'transaction.state.log.num.partitions': '1',
  'transaction.state.log.replication.factor': '1',
  'transaction.state.log.min.isr': '1',
  'transaction.abort.timed.out.transaction.cleanup.interval.ms': '500',
  'group.initial.rebalance.delay.ms': '0',
  'group.min.session.timeout.ms': '1000',
  'group.coordinator.append.linger.ms': '0',
  'broker.session.timeout.ms': '3000',
  'broker.heartbeat.interval.ms': '300',
  'log.cleaner.dedupe.buffer.size': '2097152',
  'log.index.size.max.bytes': '1048576',
};

/** Starts an empty broker in KRaft mode, from the jars that .ci/install.d/kafka.sh installs. */
export async function startKafka({ listeners = [], settings, scram, forSpeed }: KafkaOptions = {}): Promise<Kafka> {
  const folder = mkdtempSync(join(tmpdir(), 'headrace-kafka-'));
  const names = ['CONTROLLER', 'PLAINTEXT', ...listeners];
  const ports = new Set<number>();
  while (ports.size < names.length) ports.add(await freePort());
  const addresses = Object.fromEntries([...ports].map((port, index) => [names[index]!, `127.0.0.1:${port}`]));
  const file = join(folder, 'server.properties');
  const all = {
    ...SETTINGS,
    'log.dirs': join(folder, 'data'),
    'controller.quorum.voters': `1@${addresses.CONTROLLER}`,
    listeners: names.map((name) => `${name}://${addresses[name]}`).join(),
    'listener.security.protocol.map': names
      .map((name) => `${name}:${name === 'CONTROLLER' ? 'PLAINTEXT' : name}`)
      .join(),
    ...settings,
  };
  writeFileSync(
    file,
    Object.entries(all)
      .map(([name, value]) => `${name}=${value}\n`)
      .join(''),
  );

  const java = toolPath('java', 'bin', 'java');
  const flags = [
    ...(forSpeed ? ['-Xms1g', '-Xmx1g'] : ['-Xmx512m', '-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC']),
    '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn',
    `-Djava.io.tmpdir=${folder}`,
    '-cp',
    toolPath('kafka', 'lib', '*'),
  ];
  const users = scram ? ['--add-scram', `SCRAM-SHA-512=[name=${scram.username},password=${scram.password}]`] : [];
  const clusterId = `--cluster-id=${randomBytes(16).toString('base64url')}`;
  await promisify(execFile)(java, [...flags, 'kafka.tools.StorageTool', 'format', clusterId, '-c', file, ...users]);
  const server = await startServer([...ports].at(-1)!, java, [...flags, 'kafka.Kafka', file]);
  return {
    address: addresses.PLAINTEXT!,
    addresses,
    restart: () => server.restart(),
    async stop() {
      await server.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
