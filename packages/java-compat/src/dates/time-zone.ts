import { dayMillis, epochDayOf } from './calendar.ts';
import { namesOfRegion } from './regions.ts';

export interface TimeZone {
  readonly id: string;
  /** Milliseconds ahead of UTC at that instant. */
  offsetAt(epochMillis: number): number;
  /** The instant at which clocks here show `localMillis`: the earlier of two, and past a gap by its length. */
  toEpochMillis(localMillis: number): number;
}

export function fixedZone(offsetMillis: number, id = offsetId(offsetMillis)): TimeZone {
  return { id, offsetAt: () => offsetMillis, toEpochMillis: (localMillis) => localMillis - offsetMillis };
}

export const utc: TimeZone = fixedZone(0, 'UTC');

/** `Z`, `+05:30` or `-00:25:21`. */
export function offsetId(offsetMillis: number): string {
  if (offsetMillis === 0) return 'Z';
  const clock = new Date(Math.abs(offsetMillis)).toISOString().slice(11, offsetMillis % 60_000 === 0 ? 16 : 19);
  return (offsetMillis < 0 ? '-' : '+') + clock;
}

interface Span {
  readonly before: number;
  readonly after: number;
  /** The first instant of `after`. */
  readonly change: number;
}

// No zone changes its offset twice within a span.
const spanMillis = 4 * dayMillis;
const cacheLimit = 50_000;

/** Asks the slow `lookUp` about each span of days once. */
function changingZone(id: string, lookUp: (epochMillis: number) => number): TimeZone {
  const spans = new Map<number, Span>();
  function measure(index: number): Span {
    let low = index * spanMillis;
    let change = low + spanMillis;
    const before = spans.get(index - 1)?.after ?? lookUp(low);
    const after = spans.get(index + 1)?.before ?? lookUp(change);
    while (before !== after && change - low > 1000) {
      const middle = low + Math.floor((change - low) / 2000) * 1000;
      if (lookUp(middle) === before) low = middle;
      else change = middle;
    }
    const span = { before, after, change };
    if (spans.size >= cacheLimit) spans.clear();
    spans.set(index, span);
    return span;
  }
  function offsetAt(epochMillis: number): number {
    // Date, and so Intl, ends 273,790 years from 1970.
    const index = Math.floor(Math.max(-8e15, Math.min(8e15, epochMillis)) / spanMillis);
    const span = spans.get(index) ?? measure(index);
    return epochMillis < span.change ? span.before : span.after;
  }
  function toEpochMillis(localMillis: number): number {
    const before = offsetAt(localMillis - dayMillis);
    if (offsetAt(localMillis - before) === before) return localMillis - before;
    const after = offsetAt(localMillis + dayMillis);
    return localMillis - (offsetAt(localMillis - after) === after ? after : before);
  }
  return { id, offsetAt, toEpochMillis };
}

/** Reads `+5`, `+05`, `+0530`, `+05:30` and the same with seconds. */
function parseOffset(text: string): number | undefined {
  const match = /^([+-])(?:(\d)|(\d\d)(?:(:?)([0-5]\d)(?:\4([0-5]\d))?)?)$/.exec(text);
  if (!match) return undefined;
  const seconds = Number(match[2] ?? match[3]) * 3600 + Number(match[5] ?? 0) * 60 + Number(match[6] ?? 0);
  if (seconds > 18 * 3600) return undefined;
  return (match[1] === '-' ? 0 - seconds : seconds) * 1000;
}

function regionZone(id: string): TimeZone | undefined {
  if (!namesOfRegion().has(id)) return undefined;
  const formatter = new Intl.DateTimeFormat('en-US', { timeZone: id, timeZoneName: 'longOffset' });
  return changingZone(id, (epochMillis) => parseOffset(formatter.format(epochMillis).split('GMT')[1] ?? '') ?? 0);
}

function resolveZone(id: string): TimeZone | undefined {
  if (id === 'Z') return fixedZone(0);
  if (/^(?:UT|(?:Etc\/)?(?:UTC|GMT))$/.test(id)) return fixedZone(0, id);
  const [, prefix = '', offsetText] = /^(UTC|GMT|UT)?([+-].*)$/.exec(id) ?? [];
  if (offsetText === undefined) return regionZone(id);
  const offset = parseOffset(offsetText);
  if (offset === undefined) return undefined;
  return fixedZone(offset, prefix && offset === 0 ? prefix : prefix + offsetId(offset));
}

const zones = new Map([['UTC', utc]]);

/** `ZoneId.of`, with `undefined` where Java throws. */
export function findTimeZone(id: string): TimeZone | undefined {
  let zone = zones.get(id);
  if (!zone && (zone = resolveZone(id))) zones.set(id, zone);
  return zone;
}

/** `ZoneId.of`. */
export function timeZoneNamed(id: string): TimeZone {
  const zone = findTimeZone(id);
  if (!zone)
    throw new RangeError(
      `"${id}" is not a time zone. Use a name such as Europe/Paris or UTC, or an offset such as +02:00.`,
    );
  return zone;
}

function processOffset(epochMillis: number): number {
  // getTimezoneOffset drops the seconds of historical offsets.
  const date = new Date(epochMillis);
  const day = epochDayOf(date.getFullYear(), date.getMonth() + 1, date.getDate());
  return day * dayMillis + ((date.getHours() * 60 + date.getMinutes()) * 60 + date.getSeconds()) * 1000 - epochMillis;
}

let processZone: { readonly setting: string | undefined; readonly zone: TimeZone } | undefined;
/** Reading the environment costs more than parsing a date, so synchronous code does it once. */
let isSettingRead = false;

const forgetSetting = (): void => void (isSettingRead = false);

/** The zone of this process. Its offsets come from Date, which spares the start-up of Intl unless the ID is read. */
export function defaultTimeZone(): TimeZone {
  if (isSettingRead) return processZone!.zone;
  isSettingRead = true;
  void Promise.resolve().then(forgetSetting);
  const setting = process.env.TZ;
  if (!processZone || processZone.setting !== setting) {
    let id: string | undefined;
    const zone = {
      ...changingZone('', processOffset),
      get id(): string {
        return (id ??= new Intl.DateTimeFormat().resolvedOptions().timeZone);
      },
    };
    processZone = { setting, zone: setting === 'UTC' ? utc : zone };
  }
  return processZone.zone;
}
