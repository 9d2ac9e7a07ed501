// ActiveMQ and Artemis, from the jars that .ci/install.d/messaging.sh installs.
import { join } from 'node:path';
import { startBroker, type Broker } from './broker.ts';
import { freePort } from './free-port.ts';
import { startServer } from './server-process.ts';
import { toolPath } from './tools.ts';

export const JAVA = toolPath('java', 'bin', 'java');

export const javaFlags = (jars: 'activemq' | 'artemis'): string[] => [
  '-Xmx512m',
  '-XX:TieredStopAtLevel=1',
  '-XX:+UseSerialGC',
  '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn',
  '-cp',
  toolPath(jars, 'lib', '*'),
];

const source = (name: string): string => join(import.meta.dirname, 'jms', name);

/** `port` takes AMQP and OpenWire. */
export async function startActiveMq(): Promise<Broker & { readonly openWirePort: number }> {
  const [openWirePort, port] = [await freePort(), await freePort()];
  const broker = await startBroker(port, (folder) =>
    startServer(port, JAVA, [...javaFlags('activemq'), source('ActiveMq.java'), folder, `${openWirePort}`, `${port}`]),
  );
  return { ...broker, openWirePort };
}

/** It admits guests, and any user with the password `broker-password`. It makes no queue named `missing.…`. */
export async function startArtemis(): Promise<Broker> {
  const port = await freePort();
  return startBroker(port, (folder) =>
    startServer(port, JAVA, [...javaFlags('artemis'), source('Artemis.java'), folder, `${port}`]),
  );
}
