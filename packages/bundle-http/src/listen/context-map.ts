import { serviceType, type Transaction } from '@headrace/sdk';
import type { Caller, Reply } from './caller.ts';

/** The clients that HandleHttpRequest has taken in and HandleHttpResponse has yet to answer. */
export interface HttpContextMap {
  /** Returns the client's identifier. It throws a `Refusal` if too many are waiting. */
  register(caller: Caller): string;
  /**
   * An error status is sent at once, even in place of a success that waits. Any other waits for the commit.
   * False if there is no such client, or it has its answer already.
   */
  answer(identifier: string, reply: Reply, transaction: Transaction): boolean;
}

export const HttpContextMap = serviceType<HttpContextMap>('HttpContextMap');
