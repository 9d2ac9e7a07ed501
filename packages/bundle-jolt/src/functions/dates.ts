import { ambient } from '@headrace/expression';
import { isJsonNumber, type JsonValue } from '@headrace/expression/json';
import {
  civilDate,
  compileDatePattern,
  dayMillis,
  daysInMonth,
  epochDayOf,
  timeZoneNamed,
} from '@headrace/java-compat';
import { remembering } from '../remembering.ts';
import { allText, ofList, type JoltFunction, type Result } from './calling.ts';

const patternsIn = remembering((zone: string) =>
  remembering((pattern: string) => compileDatePattern(pattern, { zone })),
);

/** ISO 8601: years, months, weeks and days, then hours, minutes and seconds. */
const AMOUNT =
  /^([+-]?)P(?=.)(?:([+-]?\d+)Y)?(?:([+-]?\d+)M)?(?:([+-]?\d+)W)?(?:([+-]?\d+)D)?(?:T(?=.)(?:([+-]?\d+)H)?(?:([+-]?\d+)M)?(?:([+-]?\d+(?:\.\d*)?)S)?)?$/i;

interface Instant {
  readonly millis: number;
  readonly nanoOfSecond: number;
}

function parse(text: string, pattern: string, zone: string): Instant | undefined {
  const compiled = patternsIn(zone)(pattern);
  const fields = compiled.parseFields(text);
  if (fields?.epochDay === undefined) return undefined;
  return { millis: compiled.parse(text)!, nanoOfSecond: fields.nanoOfSecond };
}

function fromEpochMilli([millis, ...rest]: JsonValue[]): Result {
  if (!isJsonNumber(millis) || rest.length !== 2 || !allText(rest)) return undefined;
  return patternsIn(rest[1]!)(rest[0]!).format(Math.trunc(Number(millis)));
}

const ofTexts = (least: number, most: number, apply: (...texts: string[]) => Result): JoltFunction =>
  ofList((items) => (items.length >= least && items.length <= most && allText(items) ? apply(...items) : undefined));

function formatDate(text: string, from: string, to: string, fromZone = 'Z', toZone = fromZone): Result {
  const instant = parse(text, from, fromZone);
  return instant && patternsIn(toZone)(to).format(instant.millis, instant.nanoOfSecond);
}

/** Counts on the wall clock, so a day across a change of summer time keeps the hour. */
const moving = (direction: 1 | -1): JoltFunction =>
  ofTexts(4, 4, (text, pattern, amount, zoneId) => {
    const instant = parse(text, pattern, zoneId);
    const [, sign, ...fields] = AMOUNT.exec(amount) ?? [];
    if (!instant || sign === undefined) return undefined;
    const signed = (index: number): number => Number(fields[index] ?? 0) * direction * (sign === '-' ? -1 : 1);
    const zone = timeZoneNamed(zoneId);
    const local = instant.millis + zone.offsetAt(instant.millis);
    const epochDay = Math.floor(local / dayMillis);
    const days = addMonths(epochDay, signed(0) * 12 + signed(1)) - epochDay + signed(2) * 7 + signed(3);
    const millis = Math.round(((signed(4) * 60 + signed(5)) * 60 + signed(6)) * 1000);
    const moved = zone.toEpochMillis(local + days * dayMillis + millis);
    return patternsIn(zoneId)(pattern).format(moved, millis % 1000 === 0 ? instant.nanoOfSecond : undefined);
  });

function addMonths(epochDay: number, count: number): number {
  const date = civilDate(epochDay);
  const months = date.year * 12 + date.month - 1 + count;
  const year = Math.floor(months / 12);
  const month = months - year * 12 + 1;
  return epochDayOf(year, month, Math.min(date.day, daysInMonth(year, month)));
}

export const dateFunctions: Readonly<Record<string, JoltFunction>> = {
  now: ofTexts(2, 2, (pattern, zone) => patternsIn(zone)(pattern).format(ambient.now())),
  nowEpochMillis: () => ambient.now(),
  fromEpochMilli: ofList(fromEpochMilli, (millis) => fromEpochMilli([millis, "yyyy-MM-dd'T'HH:mm:ssX", 'UTC'])),
  toEpochMilli: ofTexts(3, 3, (text, pattern, zone) => parse(text, pattern, zone)?.millis),
  formatDate: ofTexts(3, 5, formatDate),
  dateAdd: moving(1),
  dateSubstract: moving(-1),
};
