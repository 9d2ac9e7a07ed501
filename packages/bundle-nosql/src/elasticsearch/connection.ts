import type { JsonObject } from '@headrace/expression/json';
import { HeadraceError, serviceType } from '@headrace/sdk';

export interface RequestOptions {
  readonly parameters: Readonly<Record<string, string>>;
  readonly headers: Readonly<Record<string, string>>;
}

/** What became of one operation. */
export type BulkItem = JsonObject;

export interface ElasticsearchConnection {
  /** Whether documents are to be sent without their null and empty values. */
  readonly suppressesEmpty: boolean;
  /** Sends operations, each its lines of a bulk request, and gives an item for each. */
  bulk(operations: readonly string[], options: RequestOptions, signal: AbortSignal): Promise<BulkItem[]>;
}

export const ElasticsearchConnection = serviceType<ElasticsearchConnection>('ElasticSearchClientService');

/** No host answered, or all were too busy. The same request may succeed later. */
export class UnavailableError extends HeadraceError {
  constructor(cause: unknown) {
    super('retryable', 'Elasticsearch is not available', { cause });
  }
}
