import type { JsonObject } from '@headrace/expression/json';
import { HeadraceError, property, serviceType } from '@headrace/sdk';

export interface RequestOptions {
  readonly parameters: Readonly<Record<string, string>>;
  readonly headers: Readonly<Record<string, string>>;
}

export interface ApiRequest extends RequestOptions {
  readonly method: 'GET' | 'POST' | 'DELETE';
  readonly path: string;
  readonly body: string;
  readonly signal?: AbortSignal;
}

/** What became of one operation. */
export type BulkItem = JsonObject;

export interface ElasticsearchConnection {
  /** Whether documents are to be sent without their null and empty values. */
  readonly suppressesEmpty: boolean;
  /** Gives the answer's JSON. It throws for any status but success. */
  request(request: ApiRequest): Promise<JsonObject>;
}

export const ElasticsearchConnection = serviceType<ElasticsearchConnection>('ElasticSearchClientService');

export const connectionProperty = property.service('Client Service', ElasticsearchConnection, {
  description: 'The Elasticsearch to use.',
  formerly: 'el-rest-client-service',
  required: true,
});

/** No host answered, or all were too busy. The same request may succeed later. */
export class UnavailableError extends HeadraceError {
  constructor(cause: unknown) {
    super('retryable', 'Elasticsearch is not available', { cause });
  }
}

/** The server answered with a status other than success. */
export class StatusError extends Error {
  readonly status: number;

  constructor(origin: string, status: number, answer: string) {
    super(`${origin} answered ${status}: ${answer}`);
    this.status = status;
  }
}

/** A name or an id as part of a request's path, which it cannot lead out of. */
export function segment(name: string): string {
  if (/^\.{0,2}$/.test(name.trim())) throw new Error(`"${name}" cannot be an index, a type or an id.`);
  return encodeURIComponent(name);
}
