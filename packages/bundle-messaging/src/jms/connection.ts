import { randomUUID } from 'node:crypto';
import type { Duplex } from 'node:stream';
import rhea, { type Connection, type ConnectionOptions, type EventContext } from 'rhea';
import {
  CONNECT_TIMEOUT,
  connectionLost,
  firstReachable,
  openSocket,
  tlsOptions,
  untilClosed,
} from '../common/sockets.ts';
import type { ConnectionFactory, JmsBroker } from './connection-factory.ts';
import type { Destination } from './destination.ts';

/** The client gives up after twice this without a frame. */
const HEARTBEAT = 30_000;
/** Link credit is the only limit on unsettled messages. The client's ring of them grows as needed. */
const SESSION_WINDOW = 2 ** 20;

const OPENWIRE =
  'The broker answers in OpenWire, and Headrace speaks AMQP 1.0. In activemq.xml, change this connector from tcp:// to ' +
  'auto:// (or ssl:// to auto+ssl://), which serves both, and add transport.transformer=jms to its options. ' +
  "Or use the port of the broker's amqp connector, usually 5672.";
const SILENT = 'The broker hung up without an answer. Check that the port takes AMQP 1.0, and whether it needs TLS.';

export function brokerError(error: unknown): Error {
  const { description, condition } = (error ?? {}) as { description?: string; condition?: string };
  return new Error(description ?? condition ?? 'The broker gave no reason.');
}

/** One AMQP 1.0 connection. It does not reconnect: its owner makes a new one. */
export class JmsConnection {
  readonly amqp: Connection;
  loss: Error | undefined;
  private readonly broker: JmsBroker;
  private readonly socket: Duplex;
  private readonly watchers = new Set<(loss: Error) => void>();

  static open(factory: ConnectionFactory): Promise<JmsConnection> {
    return firstReachable(factory.brokers, async (broker) => {
      const signal = AbortSignal.timeout(CONNECT_TIMEOUT);
      const socket = await openSocket(broker, broker.isSecure ? tlsOptions(broker, factory.tls) : undefined, signal);
      const connection = new JmsConnection(broker, socket, factory);
      const timer = setTimeout(() => connection.fail(new Error('The broker does not answer.')), CONNECT_TIMEOUT);
      try {
        await connection.guard((resolve) => connection.amqp.once('connection_open', resolve));
        return connection;
      } catch (error) {
        throw (error as Error).cause;
      } finally {
        clearTimeout(timer);
      }
    });
  }

  private constructor(broker: JmsBroker, socket: Duplex, { username, password, clientId }: ConnectionFactory) {
    this.broker = broker;
    this.socket = socket;
    let hangUp = SILENT;
    socket.once('data', (greeting: Buffer) => {
      hangUp = 'The broker hung up.';
      if (greeting.includes('ActiveMQ') && greeting[0] === 0) this.fail(new Error(OPENWIRE));
    });
    socket.on('error', (error) => this.fail(error)).on('close', () => this.fail(new Error(hangUp)));

    const container = rhea.create_container({ id: clientId ?? `headrace-${randomUUID()}` });
    const connect = (_port: number, _host: string, _options: unknown, connected: () => void): Duplex => {
      queueMicrotask(connected);
      return socket;
    };
    this.amqp = container.connect({
      host: broker.host,
      username: username || 'anonymous',
      password: username ? password?.reveal() : undefined,
      reconnect: false,
      idle_time_out: HEARTBEAT,
      session_buffer_size: SESSION_WINDOW,
      // Asks the broker to refuse a second connection with this client identifier, as JMS does.
      desired_capabilities: ['sole-connection-for-container'],
      connection_details: () => ({ connect }),
    } as unknown as ConnectionOptions);
    container.on('error', (error: Error) => this.fail(error));
    container.on('protocol_error', (error: Error) => this.fail(error));
    container.on('connection_error', ({ error }: EventContext) => {
      const isLogin = error?.message.startsWith('Failed to authenticate');
      this.fail(
        isLogin ? new Error('The broker refuses the login. Check "User Name" and "Password".') : brokerError(error),
      );
    });
    container.on('connection_close', () => this.fail(new Error('The broker closed it.')));
    container.on('session_close', ({ session }: EventContext) => this.fail(brokerError(session?.error)));
    container.on('disconnected', ({ error }: EventContext) => this.fail(error ?? new Error(hangUp)));
  }

  /** ActiveMQ tells topics from queues by a prefix, and other brokers by a capability. */
  addressOf({ name, isTopic }: Destination): string {
    const isActiveMq = (this.amqp.properties as { product?: string } | undefined)?.product === 'ActiveMQ';
    return isActiveMq && !/^temp-\w+:\/\//.test(name) ? `${isTopic ? 'topic' : 'queue'}://${name}` : name;
  }

  onLoss(watcher: (loss: Error) => void): void {
    if (this.loss) watcher(this.loss);
    else this.watchers.add(watcher);
  }

  /** A promise that also rejects when the connection ends. */
  guard<T>(start: (resolve: (value: T) => void, reject: (error: Error) => void) => void): Promise<T> {
    let watcher: (loss: Error) => void;
    return new Promise<T>((resolve, reject) => {
      this.onLoss((watcher = reject));
      if (!this.loss) start(resolve, reject);
    }).finally(() => this.watchers.delete(watcher));
  }

  fail(cause: unknown): void {
    if (this.loss) return;
    this.loss = connectionLost(this.broker, cause);
    // An error, not a plain close, has the client stop its heartbeat timers.
    this.socket.destroy();
    process.nextTick(() => this.socket.emit('error', this.loss));
    for (const watcher of this.watchers) watcher(this.loss);
  }

  async close(): Promise<void> {
    if (!this.loss) this.amqp.close();
    await untilClosed(this.socket);
  }
}
