import {
  civilDate,
  compileDatePattern,
  dayMillis,
  daysInMonth,
  defaultTimeZone,
  epochDayOf,
  findTimeZone,
  javaTrim,
  timeZoneNamed,
  utc,
  type DatePattern,
  type TimeZone,
} from '@headrace/java-compat';
import { quote } from '../errors.ts';
import { epochNanos, instantAt, instantOf, parseInstant, type Instant } from '../instants.ts';
import { memoize } from '../memoize.ts';
import { fitsLong, fromBigInt } from '../numbers.ts';
import { date, instant, prepared, required, text, whole, type Reader } from '../operands.ts';
import { methodsOf, optional, type Method, type Methods } from './define.ts';
import { testing } from './shapes.ts';

interface Pattern {
  readonly text: string;
  /** With no zone, that of the process. */
  readonly inZone: (zone: TimeZone | null | undefined) => DatePattern;
}

function compilePattern(pattern: string, lenient: boolean): Pattern {
  const inZone: Pattern['inZone'] = memoize((zone) =>
    compileDatePattern(pattern, { zone: zone ?? undefined, lenient }),
  );
  // So that an invalid pattern is found at load.
  inZone(utc);
  return { text: pattern, inZone };
}

const strict = prepared((pattern) => compilePattern(pattern, false));
const lenient = prepared((pattern) => compilePattern(pattern, true));
const zone = prepared(timeZoneNamed);

/** A pattern that comes from an attribute and is invalid makes the answer false. */
const lenientIfValid: Reader<Pattern | null> = (source) => {
  const read = lenient(source);
  if (source.isConstant) return read;
  return (subject, evaluation) => {
    try {
      return read(subject, evaluation);
    } catch (error) {
      if (error instanceof SyntaxError) return null;
      throw error;
    }
  };
};

function mismatch(value: string, pattern: Pattern): never {
  throw new Error(`${quote(value)} does not fit the date pattern ${quote(pattern.text)}`);
}

const textToDate = methodsOf({ subject: text, result: 'date', ifNull: null })(
  [lenient, optional(zone)],
  (value, pattern, timeZone) => pattern && (pattern.inZone(timeZone).parse(value) ?? mismatch(value, pattern)),
);

const textToInstant = methodsOf({ subject: text, result: 'instant', ifNull: null })(
  [strict, required(zone, 'time zone')],
  (value, pattern, timeZone) => {
    if (pattern === null) return null;
    const fields = pattern.inZone(timeZone).parseFields(value) ?? mismatch(value, pattern);
    if (fields.epochDay === undefined || fields.secondOfDay === undefined) {
      throw new Error(`An instant needs a date and a time, and ${quote(pattern.text)} lacks one. Use toDate()`);
    }
    const millis = (fields.zone ?? timeZone).toEpochMillis(fields.epochDay * dayMillis + fields.secondOfDay * 1000);
    return instantOf(millis / 1000, fields.nanoOfSecond);
  },
);

/** Text is read with the pattern if there is one; anything else is taken as epoch milliseconds. */
const reading = (fromText: Method, fromMillis: Method): Method => ({
  arity: [0, 2],
  compile(subject, ...operands) {
    if (operands.length > 0 && operands.length < fromText.arity[0]) throw new Error('The pattern needs a time zone');
    return subject.type === 'string' && operands.length > 0
      ? fromText.compile(subject, ...operands)
      : fromMillis.compile(subject);
  },
});

const onlyInstant: Reader<Instant | null> = (source) => {
  if (source.type !== 'instant') throw new Error('This function needs an instant. Call toInstant() first');
  return instant(source);
};

const counting = (nanosPerUnit: bigint): Method =>
  methodsOf({ subject: onlyInstant, result: 'number', ifNull: null })([], (value) => {
    const count = epochNanos(value) / nanosPerUnit;
    if (!fitsLong(count)) throw new RangeError(`${count} is too large for a 64-bit whole number`);
    return fromBigInt(count);
  });

/** Only one field is set: days and months follow the calendar, and the rest follow the clock. */
type Duration = Partial<Record<'nanos' | 'seconds' | 'days' | 'months', number>>;

const UNITS = new Map<string, [keyof Duration, number]>([
  ['nanosecond', ['nanos', 1]],
  ['second', ['seconds', 1]],
  ['minute', ['seconds', 60]],
  ['hour', ['seconds', 3600]],
  ['day', ['days', 1]],
  ['week', ['days', 7]],
  ['month', ['months', 1]],
  ['year', ['months', 12]],
]);

function parseDuration(amount: string, sign: number): Duration {
  const [, count, unit = ''] = /^\s*(\d+)\s+([a-z]+?)s?\s*$/.exec(amount.toLowerCase()) ?? [];
  const [field, factor] = UNITS.get(unit) ?? [];
  if (field && factor) return { [field]: sign * factor * Number(count) };
  throw new Error(`${quote(amount)} is not a duration such as "3 days". The units are ${[...UNITS.keys()].join(', ')}`);
}

function shift(from: Instant, { nanos = 0, seconds = 0, days = 0, months = 0 }: Duration, timeZone: TimeZone): Instant {
  let { millis } = from;
  if (days !== 0 || months !== 0) {
    const offset = timeZone.offsetAt(millis);
    const epochDay = Math.floor((millis + offset) / dayMillis);
    const start = civilDate(epochDay);
    const allMonths = start.year * 12 + start.month - 1 + months;
    const year = Math.floor(allMonths / 12);
    const month = allMonths - year * 12 + 1;
    millis += (epochDayOf(year, month, Math.min(start.day, daysInMonth(year, month))) + days - epochDay) * dayMillis;
    if (timeZone.offsetAt(millis) !== offset) millis = timeZone.toEpochMillis(millis + offset);
  }
  const carried = Math.floor((from.nanoOfSecond + nanos) / 1e9);
  const result = instantOf(Math.floor(millis / 1000) + seconds + carried, from.nanoOfSecond + nanos - carried * 1e9);
  if (!Number.isSafeInteger(result.millis)) throw new RangeError('The result is too far from 1970');
  return result;
}

const duration = (sign: number): Reader<Duration> =>
  required(
    prepared((amount) => parseDuration(amount, sign)),
    'duration',
  );

const shiftingDate = (sign: number): Method =>
  methodsOf({ subject: date, result: 'date', ifNull: null })(
    [duration(sign)],
    (millis, amount) => shift(instantAt(millis), amount, defaultTimeZone()).millis,
  );

const shiftingInstant = (sign: number): Method =>
  methodsOf({ subject: instant, result: 'instant', ifNull: null })([duration(sign)], (value, amount) =>
    shift(value, amount, utc),
  );

/** A zone that comes from an attribute and is unknown makes the answer false. */
const zoneIfValid: Reader<TimeZone | null | false> = (source) => {
  if (source.isConstant) return zone(source);
  const read = text(source);
  return (subject, evaluation) => {
    const name = read(subject, evaluation);
    return name === null ? null : (findTimeZone(name) ?? false);
  };
};

export const dateMethods: Methods = {
  toDate: reading(textToDate, methodsOf({ subject: whole, result: 'date', ifNull: null })([], Number)),
  toInstant: reading(
    textToInstant,
    methodsOf({ subject: whole, result: 'instant', ifNull: null })([], (millis) => instantAt(Number(millis))),
  ),
  format: methodsOf({ subject: date, result: 'string', ifNull: null })(
    [required(strict, 'date pattern'), optional(zone)],
    (millis, pattern, timeZone) => pattern.inZone(timeZone).format(millis),
  ),
  formatInstant: methodsOf({ subject: instant, result: 'string', ifNull: null })(
    [required(strict, 'date pattern'), required(zone, 'time zone')],
    ({ millis, nanoOfSecond }, pattern, timeZone) => pattern.inZone(timeZone).format(millis, nanoOfSecond),
  ),
  toMicros: counting(1000n),
  toNanos: counting(1n),
  plusDuration: shiftingDate(1),
  minusDuration: shiftingDate(-1),
  plusInstantDuration: shiftingInstant(1),
  minusInstantDuration: shiftingInstant(-1),
  isValidDate: testing(
    [lenientIfValid, optional(zoneIfValid)],
    (value, pattern, timeZone) =>
      pattern !== null && timeZone !== false && pattern.inZone(timeZone).isValid(javaTrim(value)),
  ),
  isValidInstant: testing([], (value) => parseInstant(javaTrim(value)) !== undefined),
};
