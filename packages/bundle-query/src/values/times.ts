import { civilDate, dayMillis, dayOfWeek, daysInMonth, epochDayOf } from '@headrace/java-compat';
import { Decimal, Moment, type MomentKind, type Value } from '@headrace/records';
import { notA } from '../errors.ts';
import type { IntervalUnit } from '../syntax/tree.ts';

// All of this works on the wall clock, as SQL's types have no time zone.

export interface TimeUnit {
  readonly unit: IntervalUnit;
  readonly size: number;
}

export const TIME_UNITS: Readonly<Record<string, TimeUnit>> = {
  YEAR: { unit: 'months', size: 12 },
  QUARTER: { unit: 'months', size: 3 },
  MONTH: { unit: 'months', size: 1 },
  WEEK: { unit: 'millis', size: 7 * dayMillis },
  DAY: { unit: 'millis', size: dayMillis },
  HOUR: { unit: 'millis', size: 3_600_000 },
  MINUTE: { unit: 'millis', size: 60_000 },
  SECOND: { unit: 'millis', size: 1000 },
  MILLISECOND: { unit: 'millis', size: 1 },
  MICROSECOND: { unit: 'millis', size: 0.001 },
};

const floorMod = (value: number, divisor: number): number => value - Math.floor(value / divisor) * divisor;
const dayOf = (local: number): number => Math.floor(local / dayMillis);
const yearOf = (local: number): number => civilDate(dayOf(local)).year;
const dayOfYear = (local: number): number => dayOf(local) - epochDayOf(yearOf(local), 1, 1) + 1;
/** An ISO week belongs to the year of its Thursday. */
const thursdayOf = (local: number): number => local + (4 - dayOfWeek(dayOf(local))) * dayMillis;

/** What EXTRACT can take from a moment's `localMillis`. */
export const TIME_FIELDS: Readonly<Record<string, (local: number) => number>> = {
  MILLENNIUM: (local) => Math.ceil(yearOf(local) / 1000),
  CENTURY: (local) => Math.ceil(yearOf(local) / 100),
  DECADE: (local) => Math.floor(yearOf(local) / 10),
  YEAR: yearOf,
  ISOYEAR: (local) => yearOf(thursdayOf(local)),
  QUARTER: (local) => Math.ceil(civilDate(dayOf(local)).month / 3),
  MONTH: (local) => civilDate(dayOf(local)).month,
  WEEK: (local) => Math.ceil(dayOfYear(thursdayOf(local)) / 7),
  DAY: (local) => civilDate(dayOf(local)).day,
  DOY: dayOfYear,
  DOW: (local) => (dayOfWeek(dayOf(local)) % 7) + 1,
  ISODOW: (local) => dayOfWeek(dayOf(local)),
  HOUR: (local) => floorMod(Math.floor(local / 3_600_000), 24),
  MINUTE: (local) => floorMod(Math.floor(local / 60_000), 60),
  SECOND: (local) => floorMod(Math.floor(local / 1000), 60),
  MILLISECOND: (local) => floorMod(local, 60_000),
  MICROSECOND: (local) => floorMod(local, 60_000) * 1000,
  EPOCH: (local) => Math.floor(local / 1000),
};

const MOMENT = /^(?:(\d{4})-(\d\d?)-(\d\d?)(?:[ T](?=\d)|$))?(?:(\d\d?):(\d\d?)(?::(\d\d?)(?:\.(\d{1,9}))?)?)?$/;

/** From SQL's own notation. Undefined for any other text, and for a day or time that does not exist. */
export function parseMoment(kind: MomentKind, text: string): Moment | undefined {
  const match = MOMENT.exec(text.trim());
  if (match?.[kind === 'time' ? 4 : 1] === undefined) return undefined;
  const part = (index: number, otherwise = 0): number => Number(match[index] ?? otherwise);
  const [year, month, day] = [part(1, 1970), part(2, 1), part(3, 1)];
  if (month < 1 || month > 12 || day < 1 || day > daysInMonth(year, month)) return undefined;
  if (part(4) > 23 || part(5) > 59 || part(6) > 59) return undefined;
  const nanos = Number((match[7] ?? '').padEnd(9, '0'));
  const millis = (part(4) * 3600 + part(5) * 60 + part(6)) * 1000 + Math.floor(nanos / 1e6);
  return Moment.fromLocal('timestamp', epochDayOf(year, month, day) * dayMillis + millis, nanos % 1e6).as(kind);
}

/** A number counts milliseconds since 1970. Without a kind, text decides its own. Blank text is null. */
export function toMoment(value: Value, kind?: MomentKind): Moment | null {
  if (value === null || (typeof value === 'string' && value.trim() === '')) return null;
  let moment: Moment | undefined;
  if (value instanceof Moment) moment = value;
  else if (typeof value === 'string')
    moment = parseMoment(kind ?? 'timestamp', value) ?? (kind ? undefined : parseMoment('time', value));
  else if (Number.isSafeInteger(value)) moment = new Moment('timestamp', value as number);
  else if (value instanceof Decimal) return toMoment(value.toNumber(), kind);
  if (moment === undefined)
    throw notA(value, `a ${kind ?? 'date or time'} in SQL's notation, as in 2024-01-31 14:05:06`);
  return kind ? moment.as(kind) : moment;
}

/** Without a fraction of zero, unlike JDBC's text. */
export const momentText = (moment: Moment): string => moment.toString().replace(/\.0$/, '');

function addMonths(local: number, months: number): number {
  const date = civilDate(dayOf(local));
  const total = date.year * 12 + date.month - 1 + months;
  const [year, month] = [Math.floor(total / 12), floorMod(total, 12) + 1];
  return epochDayOf(year, month, Math.min(date.day, daysInMonth(year, month))) * dayMillis + floorMod(local, dayMillis);
}

/** The moment of the same kind at another reading of the clock. A time wraps around. */
const at = ({ kind }: Moment, local: number, nanos = 0): Moment => Moment.fromLocal('timestamp', local, nanos).as(kind);

export function shift(moment: Moment, unit: IntervalUnit, amount: number): Moment {
  const local = moment.localMillis;
  const step = moment.kind === 'date' ? dayMillis : 1;
  const shifted = unit === 'months' ? addMonths(local, Math.trunc(amount)) : local + Math.trunc(amount / step) * step;
  if (!(Math.abs(shifted) < 2.6e14)) throw notA(amount, `a number of ${unit} that leads to a date`);
  return at(moment, shifted, moment.nanos);
}

/** How many whole units lie between them. */
export function between({ unit, size }: TimeUnit, from: Moment, to: Moment): number {
  const [start, end] = [from.localMillis, to.localMillis];
  if (unit === 'millis') return Math.trunc((end - start) / size) + 0;
  if (end < start) return 0 - between({ unit, size }, to, from);
  const [first, last] = [civilDate(dayOf(start)), civilDate(dayOf(end))];
  const months = (last.year - first.year) * 12 + last.month - first.month;
  return Math.trunc((addMonths(start, months) > end ? months - 1 : months) / size);
}

/** Weeks start on Sunday here, as in Calcite. */
export function floorTo({ unit, size }: TimeUnit, moment: Moment): Moment {
  const local = moment.localMillis;
  if (unit === 'millis') return at(moment, local - floorMod(local + 4 * dayMillis, Math.max(size, 1)));
  const { year, month } = civilDate(dayOf(local));
  return at(moment, epochDayOf(year, month - ((month - 1) % size), 1) * dayMillis);
}

export function ceilTo(unit: TimeUnit, moment: Moment): Moment {
  const floor = floorTo(unit, moment);
  return floor.compare(moment) === 0 ? floor : shift(floor, unit.unit, unit.size);
}
