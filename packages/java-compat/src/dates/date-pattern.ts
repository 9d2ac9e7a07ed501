import { UnsupportedError } from '../errors.ts';
import type { TimeZone } from './time-zone.ts';

export interface DatePatternOptions {
  /** For formatting, and for parsed text that names no zone. The default is the zone of the process. */
  readonly zone?: string | TimeZone | undefined;
  /** A language tag, for the names of months and days. The default is en-US. */
  readonly locale?: string | undefined;
  /** Parses in any letter case and with any number of digits, as the Expression Language's `toDate` does. */
  readonly lenient?: boolean;
}

/** What a text said, and no more. */
export interface ParsedDate {
  /** Days since 1970-01-01, if the text gave a whole date. */
  readonly epochDay: number | undefined;
  /** If the text gave a time. */
  readonly secondOfDay: number | undefined;
  readonly nanoOfSecond: number;
  /** If the text gave an offset or a zone. */
  readonly zone: TimeZone | undefined;
}

export interface DatePattern {
  /** `nanoOfSecond`, if given, stands in for the milliseconds of `epochMillis`. */
  format(epochMillis: number, nanoOfSecond?: number): string;
  /** Formats a wall-clock time, counted as if it were UTC, with no shift into the zone. */
  formatLocal(localMillis: number, nanoOfSecond?: number): string;
  /** Epoch milliseconds, or `undefined` if the text does not fit. A missing date is 1970-01-01, a missing time midnight. */
  parse(text: string): number | undefined;
  parseFields(text: string): ParsedDate | undefined;
}

/** Compiles a `DateTimeFormatter` pattern. Throws a SyntaxError where Java would. */
export function compileDatePattern(pattern: string, _options: DatePatternOptions = {}): DatePattern {
  throw new UnsupportedError(`The date pattern "${pattern}" is not supported.`);
}

/** `java.util.Date.toString`: `Thu Jan 01 00:00:00 UTC 1970`. */
export function dateToString(epochMillis: number): string {
  return compileDatePattern('EEE MMM dd HH:mm:ss zzz yyyy').format(epochMillis);
}
