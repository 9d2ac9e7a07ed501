import {
  civilDate,
  dayMillis,
  daysInMonth,
  defaultTimeZone,
  epochDayOf,
  offsetId,
  type TimeZone,
} from '@headrace/java-compat';
import { Moment, type MomentKind } from '@headrace/records';

const DATE = String.raw`(\d{4,6})-(\d\d)-(\d\d)`;
const TIME = String.raw`([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.(\d{1,9}))?)?`;
const OFFSET = String.raw`(Z|[+-]\d\d(?::?\d\d){0,2})`;
const SQL_TIME = new RegExp(`^(?:${DATE}(?:[ T]|$))?(?:${TIME} ?${OFFSET}?)?$`);

function offsetMillis(offset: string): number {
  const [hours = 0, minutes = 0, seconds = 0] = (offset.match(/\d\d/g) ?? []).map(Number);
  return (offset.startsWith('-') ? -1000 : 1000) * (hours * 3600 + minutes * 60 + seconds);
}

/** Reads a date or time as SQL or ISO 8601 spells it. Without an offset, it is on the clock of the process. */
export function parseSqlTime(kind: MomentKind, text: string): Moment | undefined {
  const parts = SQL_TIME.exec(text);
  if (parts === null || parts[kind === 'time' ? 4 : 1] === undefined) return undefined;
  let local = 0;
  if (parts[1] !== undefined) {
    const [year, month, day] = [Number(parts[1]), Number(parts[2]), Number(parts[3])];
    if (month < 1 || month > 12 || day < 1 || day > daysInMonth(year, month)) return undefined;
    local = epochDayOf(year, month, day) * dayMillis;
  }
  if (kind === 'date') return Moment.fromLocal(kind, local);
  const nanos = parts[7] === undefined ? 0 : Number(parts[7]) * 10 ** (9 - parts[7].length);
  local += (Number(parts[4] ?? 0) * 3600 + Number(parts[5] ?? 0) * 60 + Number(parts[6] ?? 0)) * 1000;
  local += Math.floor(nanos / 1e6);
  const epochMillis = parts[8] === undefined ? defaultTimeZone().toEpochMillis(local) : local - offsetMillis(parts[8]);
  return new Moment(parts[1] === undefined ? 'time' : 'timestamp', epochMillis, nanos % 1e6).as(kind);
}

const pad = (value: number, width = 2): string => String(value).padStart(width, '0');

/** As SQL spells it, on the clock of `zone`, with a fraction only if there is one. */
export function sqlTimeText(moment: Moment, zone: TimeZone = defaultTimeZone()): string {
  const local = moment.epochMillis + zone.offsetAt(moment.epochMillis);
  const epochDay = Math.floor(local / dayMillis);
  const { year, month, day } = civilDate(epochDay);
  const date = `${pad(year, 4)}-${pad(month)}-${pad(day)}`;
  if (moment.kind === 'date') return date;
  const second = Math.floor((local - epochDay * dayMillis) / 1000);
  const fraction = moment.nanoOfSecond === 0 ? '' : `.${pad(moment.nanoOfSecond, 9).replace(/0+$/, '')}`;
  const time = `${pad(Math.floor(second / 3600))}:${pad(Math.floor(second / 60) % 60)}:${pad(second % 60)}${fraction}`;
  return moment.kind === 'time' ? time : `${date} ${time}`;
}

/** Like `sqlTimeText`, with the offset that makes a timestamp one instant. */
export function zonedTimeText(moment: Moment, zone: TimeZone = defaultTimeZone()): string {
  const text = sqlTimeText(moment, zone);
  return moment.kind === 'timestamp' ? text + offsetId(zone.offsetAt(moment.epochMillis)) : text;
}
