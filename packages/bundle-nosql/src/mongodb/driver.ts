import type * as Library from './library.ts';

type Driver = typeof Library;

let loaded: Driver | undefined;

/** The client service calls it as it starts, so that validating a flow does without the driver. */
export const loadDriver = async (): Promise<Driver> => (loaded ??= await import('./library.ts'));

export const driver = (): Driver => loaded!;

/** Not logged in or not allowed, out of time, shutting down, and not the primary. */
const OUTAGE_CODES = new Set<unknown>([6, 7, 13, 18, 64, 89, 91, 189, 262, 9001, 10107, 11600, 11602, 13435, 13436]);

export const isOutageCode = (code: unknown): boolean => OUTAGE_CODES.has(code);

/** Throws what is no fault of one FlowFile's, so that the transaction rolls back. */
export function throwIfOutage(error: unknown): void {
  const { MongoNetworkError, MongoServerError, MongoSystemError, MongoWriteConcernError } = driver();
  const isOutage =
    [MongoNetworkError, MongoSystemError, MongoWriteConcernError].some((kind) => error instanceof kind) ||
    (error instanceof MongoServerError && isOutageCode(error.code));
  if (isOutage) throw new Error('MongoDB cannot be used', { cause: error });
}
