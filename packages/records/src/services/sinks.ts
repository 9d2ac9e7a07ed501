import { serviceType, type ContentWriter, type FlowFile, type Transaction } from '@headrace/sdk';
import type { Awaitable } from '../steps/awaitable.ts';
import type { RecordReader } from './records.ts';

export interface SinkScope {
  /** For properties with expressions. */
  readonly flowFile: FlowFile;
  readonly transaction: Transaction;
  readonly newContent: () => ContentWriter;
  /** Whether a set without records is sent too. */
  readonly includeEmpty: boolean;
}

export interface RecordSinkService {
  /**
   * Sends all the reader's records, so that they are durable once the transaction commits, and returns their number.
   * An error with the code `retryable` sends the FlowFile to `retry`, any other to `failure`.
   */
  send(records: RecordReader, scope: SinkScope): Awaitable<number>;
}

export const RecordSinkService = serviceType<RecordSinkService>('org.apache.nifi.record.sink.RecordSinkService');
