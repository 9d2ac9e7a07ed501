import type { FlowFile } from '@headrace/sdk';
import { requestOf } from '../request-identity.ts';
import type { InvokeValues } from './properties.ts';

const READS_AT_ONCE = 8;
const CLIENTS_AT_ONCE = 64;

export interface Turn {
  readonly isRead: boolean;
  /** Requests that wait at a listener together have no order, so neither has the work that stems from them. */
  readonly client: string | undefined;
}

export function turnOf({ method }: InvokeValues, flowFile: FlowFile): Turn {
  const client = requestOf(flowFile);
  try {
    return { isRead: /^(?:GET|HEAD|OPTIONS)$/.test(method(flowFile)), client };
  } catch {
    return { isRead: false, client }; // Sending fails in the same way, and reports it.
  }
}

/** Whether a request may start while these earlier ones are under way. */
export function mayStart({ concurrency, cookies }: InvokeValues, next: Turn, running: readonly Turn[]): boolean {
  if (concurrency !== undefined) return running.length < concurrency;
  if (cookies !== 'DISABLED' || running.length >= CLIENTS_AT_ONCE) return running.length === 0;
  const peers = running.filter(({ client }) => client === next.client);
  return peers.length === 0 || (next.isRead && peers.length < READS_AT_ONCE && peers.every(({ isRead }) => isRead));
}
