import { serviceType } from '@headrace/sdk';
import type { Cluster, Redis } from 'ioredis';

export type RedisClient = Redis | Cluster;

export interface RedisConnection {
  /** Connects if need be. Nothing is sent again after a broken connection: `work` fails instead. */
  use<T>(work: (client: RedisClient) => Promise<T>): Promise<T>;
}

export const RedisConnection = serviceType<RedisConnection>('RedisConnectionPool');
