import { HeadraceError } from '@headrace/sdk';

export interface SqlErrorDetails {
  readonly sqlState?: string | undefined;
  readonly vendorCode?: number | undefined;
  /** The same statement may succeed later: it met a lock, a deadlock or a timeout. */
  readonly isTransient?: boolean;
}

/** The database refused a statement. */
export class SqlError extends HeadraceError {
  readonly details: SqlErrorDetails;

  constructor(message: string, details: SqlErrorDetails = {}) {
    super('sql-error', message);
    this.details = details;
  }
}

/**
 * The database is out of reach, or its transaction is gone, with the writes of FlowFiles that have already moved on.
 * So this is no failure of one FlowFile: the flow's transaction must roll back.
 */
export class SessionLostError extends HeadraceError {
  constructor(cause: unknown, message = 'The database transaction was lost') {
    super('sql-session-lost', message, { cause });
  }
}

/** Call it first in a `catch` that routes a FlowFile. */
export function rethrowIfLost(error: unknown): void {
  if (error instanceof SessionLostError) throw error;
}

export const detailsOf = (error: unknown): SqlErrorDetails => (error instanceof SqlError ? error.details : {});
