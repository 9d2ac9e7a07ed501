import { ProtocolError, ResponseError } from '@platformatic/kafka';

/** Node's codes for a failed handshake, which will fail the same way next time. */
const TLS_FAULT = /CERT|^ERR_SSL|^ERR_TLS|^UNABLE_TO_/;

function* nested(error: unknown): Generator<Record<string, unknown>, void> {
  if (!(error instanceof Error)) return;
  yield error as unknown as Record<string, unknown>;
  for (const inner of error instanceof AggregateError ? error.errors : [error.cause]) yield* nested(inner);
}

/** Whether the broker answered with one of these errors, by their names in the protocol. */
export const isAnswer = (error: unknown, ...names: string[]): boolean =>
  [...nested(error)].some(({ apiId }) => names.includes(apiId as string));

export function isTransient(error: unknown): boolean {
  const causes = [...nested(error)].filter(({ apiId }) => apiId !== 'OPERATION_NOT_ATTEMPTED');
  const isFinal = causes.some(({ canRetry, code }) => canRetry === false || TLS_FAULT.test(String(code)));
  return !isFinal && causes.some(({ canRetry }) => canRetry === true);
}

/** A broker gives no reason when it does this. */
export const isHangUp = (error: unknown): boolean =>
  [...nested(error)].some(({ message }) => message === 'Connection closed' || message === 'Connection error');

export const answerError = (code: number, subject: string): Error =>
  new Error(subject, { cause: new ProtocolError(code) });

/** For requests about several things, each with an error code of its own. */
export const whateverTheCodes = <T>(response: Promise<T>): Promise<T> =>
  response.catch((error: unknown) => {
    if (error instanceof ResponseError) return error.response as T;
    throw error;
  });
