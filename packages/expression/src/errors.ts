const SHOWN_BEFORE = 50;
const SHOWN_AFTER = 30;

/** An expression that does not compile, or that failed on the values it was given. */
export class ExpressionError extends Error {
  override readonly name = 'ExpressionError';
  readonly code = 'expression';
  /** The whole text that was compiled. */
  readonly source: string;
  /** Where in `source` the fault is, from 0. */
  readonly offset: number;

  constructor(problem: string, source: string, offset: number, options?: ErrorOptions) {
    const sentence = /[.?]$/.test(problem) ? problem : `${problem}.`;
    super(`${sentence} At character ${offset + 1} of ${excerpt(source, offset)}`, options);
    this.source = source;
    this.offset = offset;
  }
}

function excerpt(source: string, offset: number): string {
  const start = Math.max(offset - SHOWN_BEFORE, 0);
  const end = start + SHOWN_BEFORE + SHOWN_AFTER;
  return `${start > 0 ? '…' : ''}${source.slice(start, end).replace(/\s+/g, ' ')}${end < source.length ? '…' : ''}`;
}

/** Gives a place to whatever a function threw. */
export const located = (cause: unknown, source: string, offset: number): ExpressionError =>
  new ExpressionError((cause as Error).message, source, offset, { cause });

/** A value for a message, cut short. */
export const quote = (value: string): string => JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
