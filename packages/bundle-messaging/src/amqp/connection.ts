import { setTimeout as sleep } from 'node:timers/promises';
import { connect, credentials, type Channel, type ChannelModel, type SocketOptions } from 'amqplib';
import { CONNECT_TIMEOUT, connectionLost, firstReachable, tlsOptions } from '../common/sockets.ts';
import type { AmqpValues } from './amqp-properties.ts';

const HEARTBEAT_SECONDS = 30;
const CLOSE_TIMEOUT = 10_000;

export interface AmqpConnection {
  readonly model: ChannelModel;
  loss?: Error;
  /** Closes the channel first, or its last acknowledgements would be overtaken. */
  close(channel?: Channel): Promise<void>;
}

export function openConnection(values: AmqpValues, onLoss?: (loss: Error) => void): Promise<AmqpConnection> {
  const { brokers, host, port, tls, username, password, virtualHost, usesCertificate } = values;
  return firstReachable(brokers ?? [{ host, port }], async (address) => {
    const cut = new AbortController();
    const model = await connect(
      {
        protocol: tls ? 'amqps' : 'amqp',
        hostname: address.host,
        port: address.port,
        vhost: encodeURIComponent(virtualHost || '/'),
        heartbeat: HEARTBEAT_SECONDS,
        ...(username && { username, password: password?.reveal() ?? '' }),
      },
      {
        ...(tls && tlsOptions(address, tls)),
        ...(usesCertificate && { credentials: credentials.external() }),
        timeout: CONNECT_TIMEOUT,
        noDelay: true,
        signal: cut.signal,
      } as SocketOptions,
    );
    const connection: AmqpConnection = {
      model,
      async close(channel) {
        const closing = Promise.resolve(channel?.close()).finally(() => model.close());
        // A broker that is short of memory or disk stops reading, and would never answer.
        await Promise.race([closing, sleep(CLOSE_TIMEOUT, undefined, { signal: cut.signal })]).catch(() => {});
        cut.abort();
      },
    };
    const lose = (cause: unknown): void => {
      connection.loss ??= connectionLost(address, cause);
      onLoss?.(connection.loss);
    };
    model.on('error', lose).on('close', lose);
    return connection;
  });
}
