// The usual client acknowledges a message before it reads the next, which rules out batches. So we use only its codec.
import { once } from 'node:events';
import type { Duplex } from 'node:stream';
import { generate, parser, type IConnackPacket, type IConnectPacket, type Packet, type QoS } from 'mqtt-packet';
import {
  CONNECT_TIMEOUT,
  connectionLost,
  firstReachable,
  openSocket,
  tlsOptions,
  untilClosed,
} from '../common/sockets.ts';
import type { MqttBroker, MqttValues } from './mqtt-properties.ts';
import { reasonText, UNSUPPORTED_VERSION } from './reasons.ts';

export interface Session {
  readonly clientId: string;
  readonly resumes: boolean;
  /** How many unacknowledged messages an MQTT 5 broker may send. */
  readonly receiveMaximum?: number;
}

export interface Handler {
  packet(packet: Packet, connection: MqttConnection): void;
  lost(loss: Error): void;
}

type Version = 3 | 4 | 5;

async function openStream(broker: MqttBroker, { tls }: MqttValues, signal: AbortSignal): Promise<Duplex> {
  const secure = broker.isSecure ? tlsOptions(broker, tls) : undefined;
  if (!broker.url) return openSocket(broker, secure, signal);
  const { WebSocket, createWebSocketStream } = await import('ws');
  const socket = new WebSocket(broker.url, 'mqtt', { ...secure, perMessageDeflate: false });
  const stream = createWebSocketStream(socket, { allowHalfOpen: false }).on('error', () => {});
  await once(socket, 'open', { signal }).catch((error: unknown) => {
    stream.destroy();
    throw error;
  });
  return stream;
}

function greeting(
  values: MqttValues,
  { clientId, resumes, receiveMaximum }: Session,
  version: Version,
): IConnectPacket {
  const { username, password, will, willTopic, willQos, willRetain } = values;
  return {
    cmd: 'connect',
    protocolId: version === 3 ? 'MQIsdp' : 'MQTT',
    protocolVersion: version,
    clientId,
    clean: !resumes,
    keepalive: values.keepAlive,
    ...(username && { username, password: password && Buffer.from(password.reveal()) }),
    ...(will !== undefined && {
      will: { topic: willTopic!, payload: Buffer.from(will), qos: Number(willQos) as QoS, retain: willRetain },
    }),
    properties: {
      ...(resumes && { sessionExpiryInterval: Math.min(Math.ceil(values.sessionExpiry / 1000), 2 ** 32 - 1) }),
      ...(receiveMaximum && { receiveMaximum }),
    },
  };
}

/** One connection. It does not reconnect: its owner makes a new one. */
export class MqttConnection {
  loss: Error | undefined;
  /** What an MQTT 5 broker can take. */
  limits: NonNullable<IConnackPacket['properties']> = {};
  private readonly broker: MqttBroker;
  private readonly stream: Duplex;
  private readonly format: { protocolVersion: Version };
  private handler: Handler | undefined;
  private outgoing: Buffer[] = [];
  private readonly pings: (() => void)[] = [];
  private heartbeat: NodeJS.Timeout | undefined;
  private hasHeard = true;

  static open(values: MqttValues, session: Session, handler: Handler): Promise<MqttConnection> {
    async function attempt(broker: MqttBroker, version: Version): Promise<MqttConnection> {
      const timeout = values.connectTimeout * 1000 || CONNECT_TIMEOUT;
      const connection = new MqttConnection(
        broker,
        await openStream(broker, values, AbortSignal.timeout(timeout)),
        version,
      );
      await connection.greet(greeting(values, session, version), handler, timeout);
      return connection;
    }
    return firstReachable(values.brokers.list, (broker) =>
      attempt(broker, (Number(values.version) || 4) as Version).catch((error: Error) => {
        if (values.version !== '0' || error.message !== UNSUPPORTED_VERSION) throw error;
        return attempt(broker, 3);
      }),
    );
  }

  private constructor(broker: MqttBroker, stream: Duplex, protocolVersion: Version) {
    this.broker = broker;
    this.stream = stream;
    this.format = { protocolVersion };
    const packets = parser(this.format);
    packets.on('packet', (packet) => this.receive(packet)).on('error', (error) => this.fail(error));
    stream.on('data', (bytes: Buffer) => packets.parse(bytes));
    stream.on('error', (error) => this.fail(error)).on('close', () => this.fail(new Error('The broker hung up.')));
  }

  encode(packet: Packet): Buffer {
    return generate(packet, this.format);
  }

  /** What is written in one tick goes out together. */
  write(packet: Packet | Buffer): void {
    if (this.outgoing.push(Buffer.isBuffer(packet) ? packet : this.encode(packet)) === 1)
      process.nextTick(() => this.flush());
  }

  /** Calls back once the broker has read all that was written before. */
  ping(answered: () => void): void {
    this.pings.push(answered);
    this.write({ cmd: 'pingreq' });
  }

  setPaused(isPaused: boolean): void {
    if (isPaused) this.stream.pause();
    else if (this.stream.isPaused()) {
      this.hasHeard = true;
      this.stream.resume();
    }
  }

  fail(cause: unknown): void {
    if (this.loss) return;
    this.loss = connectionLost(this.broker, cause);
    clearInterval(this.heartbeat);
    this.stream.destroy();
    this.handler?.lost(this.loss);
  }

  async close(): Promise<void> {
    if (this.loss) return;
    const { handler } = this;
    this.handler = { packet() {}, lost: (loss) => handler?.lost(loss) };
    this.write({ cmd: 'disconnect' });
    this.flush();
    this.stream.resume().end();
    await untilClosed(this.stream);
  }

  private flush(): void {
    const packets = this.outgoing.splice(0);
    if (packets.length > 0 && this.stream.writable) this.stream.write(Buffer.concat(packets));
  }

  private greet(connect: IConnectPacket, handler: Handler, timeout: number): Promise<void> {
    const timer = setTimeout(() => this.fail(new Error('The broker does not answer.')), timeout);
    return new Promise<void>((resolve, reject) => {
      this.handler = {
        lost: ({ cause }) => reject(cause),
        packet: (packet) => {
          if (packet.cmd !== 'connack') return;
          const code = packet.reasonCode ?? packet.returnCode;
          if (code) return this.fail(new Error(reasonText(code)));
          // A resumed session's messages may follow in the same read.
          this.handler = handler;
          this.limits = packet.properties ?? {};
          const seconds = this.limits.serverKeepAlive ?? connect.keepalive!;
          if (seconds > 0) this.heartbeat = setInterval(() => this.beat(), seconds * 1000);
          resolve();
        },
      };
      this.write(connect);
    }).finally(() => clearTimeout(timer));
  }

  private beat(): void {
    if (!this.hasHeard && !this.stream.isPaused()) return this.fail(new Error('The broker does not answer.'));
    this.hasHeard = false;
    this.ping(() => {});
  }

  private receive(packet: Packet): void {
    this.hasHeard = true;
    if (packet.cmd === 'pingresp') this.pings.shift()?.();
    else if (packet.cmd === 'disconnect') this.fail(new Error(reasonText(packet.reasonCode ?? 0)));
    else this.handler?.packet(packet, this);
  }
}
