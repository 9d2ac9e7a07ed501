import { redact } from './secret.ts';

/** The base of the errors that Headrace throws on purpose. Programs tell them apart by class or by `code`. */
export class HeadraceError extends Error {
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(redact(message), options);
    this.name = new.target.name;
    this.code = code;
  }
}

/**
 * A value could not come through exactly, where NiFi would have passed it on corrupted. A FlowFile that is routed
 * with this cause to an auto-terminated relationship is parked, not dropped.
 */
export class DataLossError extends HeadraceError {
  constructor(message: string, options?: ErrorOptions) {
    super('data-loss', message, options);
  }
}

/** A setting or a value that is valid in NiFi, but that we cannot honour. Throw it from a property's parser. */
export class UnsupportedError extends HeadraceError {
  constructor(message: string) {
    super('unsupported-value', message);
  }
}

function* causes(error: unknown): Generator<unknown, void> {
  let cause = error;
  for (let depth = 0; cause != null && depth < 10; depth++) {
    yield cause;
    cause = cause instanceof AggregateError ? cause.errors[0] : (cause as Error).cause;
  }
}

export const errorCode = (error: unknown): unknown => (error as { code?: unknown } | null | undefined)?.code;

/** The packages below this one mark their errors by `code` too. */
export const isDataLoss = (error: unknown): boolean =>
  [...causes(error)].some((cause) => errorCode(cause) === 'data-loss');

/** One line for people: the message and what its causes add, with secrets masked. */
export function describeError(error: unknown): string {
  let text = '';
  for (const cause of causes(error)) {
    const { message = String(cause) } = cause as Partial<Error>;
    if (!text.includes(redact(message))) text = `${text && `${text.replace(/\.$/, '')}: `}${redact(message)}`;
  }
  return text;
}
