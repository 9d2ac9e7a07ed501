import type { ConnectionOptions } from '@platformatic/kafka';
import type { Logger } from '@headrace/sdk';

export interface Address {
  readonly host: string;
  readonly port: number;
}

export type AssignorName = 'range' | 'roundrobin';

export type Compression = 'none' | 'gzip' | 'snappy' | 'lz4' | 'zstd';

/** Times are in milliseconds. */
export interface ClientSettings extends Pick<ConnectionOptions, 'tls' | 'sasl'> {
  readonly servers: readonly Address[];
  /** Equal for two connections that the broker takes for the same user. */
  readonly principal: unknown;
  readonly clientId: string;
  readonly log: Logger;
  /** How long an operation is tried, and how long one request of it may take. */
  readonly timeout: number;
  readonly requestTimeout: number;

  readonly readsCommitted: boolean;
  readonly maxPollRecords: number;
  readonly sessionTimeout: number;
  readonly heartbeatInterval: number;
  readonly rebalanceTimeout: number;
  readonly instanceId: string | undefined;
  readonly assignors: readonly AssignorName[];
  readonly consumersCreateTopics: boolean;

  readonly metadataTimeout: number;
  readonly replicationTimeout: number;
  readonly deliveryTimeout: number;
  readonly isIdempotent: boolean;
  readonly transactionalId: string | undefined;
  readonly transactionTimeout: number | undefined;
}
