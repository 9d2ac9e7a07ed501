import { excerpt, valueText, type Value } from '@headrace/records';
import { HeadraceError } from '@headrace/sdk';

/** The query does not fit the records' schema, or one of their values. */
export class QueryError extends HeadraceError {
  constructor(message: string) {
    super('query-failed', message);
  }
}

export const notA = (value: Value, what: string): QueryError =>
  new QueryError(`${excerpt(valueText(value))} is not ${what}.`);
