import { dayMillis } from './calendar.ts';
import { Field } from './fields.ts';
import { FixedLayout } from './fixed-layout.ts';
import { parsePattern } from './pattern-syntax.ts';
import { compilePrinter, ZonedTime, type Printer } from './printer.ts';
import { compileReader } from './readers.ts';
import type { Reader } from './reading.ts';
import { Resolution } from './resolution.ts';
import { defaultTimeZone, fixedZone, timeZoneNamed, type TimeZone } from './time-zone.ts';

export interface DatePatternOptions {
  /** For formatting, and for parsed text that names no zone. The default is the zone of the process. */
  readonly zone?: string | TimeZone | undefined;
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
  /** If it is set, there is no need to ask `isValid`. */
  readonly isKnownValid: boolean;
}

export interface DatePattern {
  /** `nanoOfSecond`, if given, stands in for the milliseconds of `epochMillis`. */
  format(epochMillis: number, nanoOfSecond?: number): string;
  /** Formats a wall-clock time, counted as if it were UTC, with no shift into the zone. */
  formatLocal(localMillis: number, nanoOfSecond?: number): string;
  /** Epoch milliseconds, or `undefined` if the text does not fit. A missing date is 1970-01-01, a missing time midnight. */
  parse(text: string): number | undefined;
  parseFields(text: string): ParsedDate | undefined;
  /**
   * Whether the text fits, and names a day that exists: `parse` takes 30 February for the month's last day. If a zone
   * was given, its clocks must also show that time.
   */
  isValid(text: string): boolean;
}

const time = new ZonedTime();
const reading = new Resolution();
const offsetZones = new Map<number, TimeZone>();

function zoneOfReading(): TimeZone | undefined {
  if (!reading.has(Field.offsetMillis)) return reading.zone;
  const offset = reading.get(Field.offsetMillis);
  if (!offsetZones.has(offset)) offsetZones.set(offset, fixedZone(offset));
  return offsetZones.get(offset);
}

/** Compiles a `DateTimeFormatter` pattern, with English names. Throws a SyntaxError where Java would. */
export function compileDatePattern(pattern: string, options: DatePatternOptions = {}): DatePattern {
  const elements = parsePattern(pattern);
  const zone = typeof options.zone === 'string' ? timeZoneNamed(options.zone) : (options.zone ?? defaultTimeZone());
  let printer: Printer | undefined;
  let reader: Reader | undefined;
  let layout: FixedLayout | null | undefined;
  const lenient = options.lenient ?? false;

  const fixed = (): FixedLayout | null =>
    layout === undefined ? (layout = FixedLayout.of(elements, lenient)) : layout;

  function print(epochMillis: number, localMillis: number, nanoOfSecond: number | undefined): string {
    const epochDay = Math.floor(localMillis / dayMillis);
    const milliOfDay = (localMillis - epochDay * dayMillis) | 0;
    time.set(epochDay, (milliOfDay / 1000) | 0, nanoOfSecond ?? (milliOfDay % 1000) * 1e6);
    time.epochMillis = epochMillis;
    time.offsetMillis = localMillis - epochMillis;
    return fixed()?.print(time) ?? (printer ??= compilePrinter(elements, zone))(time);
  }

  function read(text: string): boolean {
    reading.clear();
    reader ??= compileReader(elements, lenient);
    return reader(text, 0, reading) === text.length;
  }

  return {
    format: (epochMillis, nanoOfSecond) => print(epochMillis, epochMillis + zone.offsetAt(epochMillis), nanoOfSecond),
    formatLocal: (localMillis, nanoOfSecond) => print(zone.toEpochMillis(localMillis), localMillis, nanoOfSecond),
    isValid: (text) => read(text) && reading.exists(options.zone === undefined ? undefined : zone),
    parse(text) {
      const localMillis =
        fixed()?.read(text, reading) || (read(text) && reading.resolve()) ? reading.localMillis() : NaN;
      if (Number.isNaN(localMillis)) return undefined;
      if (reading.has(Field.offsetMillis)) return localMillis - reading.get(Field.offsetMillis);
      return (reading.zone ?? zone).toEpochMillis(localMillis);
    },
    parseFields(text) {
      const isFixed = fixed()?.read(text, reading) === true;
      if (!isFixed && !(read(text) && reading.resolve())) return undefined;
      const { epochDay, secondOfDay } = reading;
      return {
        epochDay: Number.isNaN(epochDay) ? undefined : epochDay,
        secondOfDay: Number.isNaN(secondOfDay) ? undefined : secondOfDay,
        nanoOfSecond: reading.get(Field.nano, 0),
        zone: zoneOfReading(),
        isKnownValid: isFixed && options.zone === undefined,
      };
    },
  };
}

let plainPattern: DatePattern | undefined;

/** `java.util.Date.toString`: `Thu Jan 01 00:00:00 UTC 1970`. */
export function dateToString(epochMillis: number): string {
  return (plainPattern ??= compileDatePattern('EEE MMM dd HH:mm:ss zzz y')).format(epochMillis);
}
