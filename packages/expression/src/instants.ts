import { compileDatePattern, dayMillis, dayOfWeek, daysInMonth, epochDayOf, javaTrim } from '@headrace/java-compat';
import { quote } from './errors.ts';
import { memoize } from './memoize.ts';
import { parseNumber } from './numbers.ts';

/** A point in time, to the nanosecond. A date is only its epoch milliseconds. */
export interface Instant {
  readonly millis: number;
  /** Within the second, so it repeats the last three digits of `millis`. */
  readonly nanoOfSecond: number;
}

export const instantAt = (millis: number): Instant => ({
  millis,
  nanoOfSecond: (((millis % 1000) + 1000) % 1000) * 1e6,
});

export const instantOf = (epochSecond: number, nanoOfSecond: number): Instant => ({
  millis: epochSecond * 1000 + Math.floor(nanoOfSecond / 1e6),
  nanoOfSecond,
});

export const epochNanos = ({ millis, nanoOfSecond }: Instant): bigint =>
  BigInt(millis) * 1_000_000n + BigInt(nanoOfSecond % 1e6);

const utcPattern = memoize((pattern: string) => compileDatePattern(pattern, { zone: 'UTC' }));

/** ISO 8601 in UTC, with as many groups of three decimals as it needs. */
export function instantText({ millis, nanoOfSecond }: Instant): string {
  const fraction = String(nanoOfSecond)
    .padStart(9, '0')
    .replace(/(000)+$/, '');
  return `${utcPattern("uuuu-MM-dd'T'HH:mm:ss").format(millis)}${fraction && '.'}${fraction}Z`;
}

const ISO = /^(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d)(?::(\d\d)(?:\.(\d{0,9}))?)?(Z|[+-]\d\d(?::\d\d){0,2})$/i;
const RFC_1123 = /^(?:(\w{3}), )?(\d\d?) (\w{3}) (\d{4}) (\d\d?):(\d\d?)(?::(\d\d?))? (gmt|[+-]\d\d(?:\d\d)?)$/;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const WEEKDAYS = 'mon tue wed thu fri sat sun'.split(' ');

/** Reads ISO 8601 with an offset, or RFC 1123. */
export function parseInstant(text: string): Instant | undefined {
  // A leap second counts as the second before it.
  const iso = ISO.exec(text.replace('T23:59:60', 'T23:59:59'));
  if (iso) {
    const local = localMillis(iso.slice(1, 7));
    return local === undefined ? undefined : atOffset(local, iso[8]!, Number((iso[7] ?? '').padEnd(9, '0')));
  }
  const rfc = RFC_1123.exec(text.toLowerCase());
  if (!rfc) return undefined;
  const [, weekday, day, month, year, hour, minute, second, offset] = rfc;
  const local = localMillis([year, MONTHS.indexOf(month!) + 1, day, hour, minute, second]);
  if (local === undefined) return undefined;
  const isRightDay = !weekday || weekday === WEEKDAYS[dayOfWeek(Math.floor(local / dayMillis)) - 1];
  return isRightDay ? atOffset(local, offset!, 0) : undefined;
}

/** As in Java, 24:00 is the next midnight, and 30 February is the last day of that month. */
function localMillis(fields: readonly (string | number | undefined)[]): number | undefined {
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0] = fields.map((field) => Number(field ?? 0));
  const time = ((hour * 60 + minute) * 60 + second) * 1000;
  if (month < 1 || month > 12 || day < 1 || day > 31 || minute > 59 || second > 59 || time > dayMillis)
    return undefined;
  return epochDayOf(year, month, Math.min(day, daysInMonth(year, month))) * dayMillis + time;
}

function atOffset(local: number, offset: string, nanoOfSecond: number): Instant | undefined {
  const [hours = 0, minutes = 0, seconds = 0] = offset.match(/\d\d/g)?.map(Number) ?? [];
  const ahead = hours * 3600 + minutes * 60 + seconds;
  if (ahead > 18 * 3600 || minutes > 59 || seconds > 59) return undefined;
  return instantOf(local / 1000 - (offset.startsWith('-') ? -ahead : ahead), nanoOfSecond);
}

export function textToInstant(untrimmed: string): Instant {
  const text = javaTrim(untrimmed);
  const instant = /^\d+$/.test(text) ? instantAt(Number(parseNumber(text))) : parseInstant(text);
  if (instant) return instant;
  throw new Error(`${quote(text)} is not an instant. Read it with toInstant('pattern', 'zone') first`);
}

const IMPLICIT_DATES: readonly [RegExp, string][] = [
  [/^[a-z]{3} [a-z]{3} \d\d \d\d:\d\d:\d\d .* \d{4}$/i, 'EEE MMM dd HH:mm:ss zzz yyyy'],
  [/^\d{4}\/\d\d\/\d\d \d\d:\d\d:\d\d$/, 'yyyy/MM/dd HH:mm:ss'],
  [/^\d{4}\/\d\d\/\d\d \d\d:\d\d:\d\d\.\d{3}$/, 'yyyy/MM/dd HH:mm:ss.SSS'],
];

const lenientPattern = memoize((pattern: string) => compileDatePattern(pattern, { lenient: true }));

export function textToDate(untrimmed: string): number {
  const text = javaTrim(untrimmed);
  if (/^\d+$/.test(text)) return Number(parseNumber(text));
  const pattern = IMPLICIT_DATES.find(([form]) => form.test(text))?.[1];
  const millis = pattern === undefined ? undefined : lenientPattern(pattern).parse(text);
  if (millis !== undefined) return millis;
  throw new Error(`${quote(text)} is not a date. Read it with toDate('pattern') first`);
}
