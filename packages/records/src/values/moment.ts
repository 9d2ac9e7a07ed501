import { dayMillis, defaultTimeZone, type DatePattern } from '@headrace/java-compat';

export type MomentKind = 'date' | 'time' | 'timestamp';

/** How a reader or writer spells each kind. Without a pattern it is epoch milliseconds. */
export type TimeFormats = Readonly<Partial<Record<MomentKind, DatePattern | undefined>>>;

export const NO_FORMATS: TimeFormats = {};

export const hasFormats = ({ date, time, timestamp }: TimeFormats): boolean =>
  (date ?? time ?? timestamp) !== undefined;

/** Java reads 30 February as the month's last day. Only text like this needs checking for that. */
const MONTH_END = /29|3[01]/;
const MILLI_NANOS = 1_000_000;

/** `%` is slow beyond 32 bits. */
function floorMod(value: number, divisor: number): number {
  const rest = value - Math.floor(value / divisor) * divisor;
  return rest < 0 ? rest + divisor : rest;
}

/**
 * A date, time or timestamp. As in NiFi each is an instant: a date is its midnight, and a time that time on
 * 1970-01-01, in the zone of the process.
 */
export class Moment {
  readonly kind: MomentKind;
  /** Whole milliseconds since 1970, rounded down. */
  readonly epochMillis: number;
  /** Nanoseconds past that millisecond, below 1,000,000. */
  readonly nanos: number;

  constructor(kind: MomentKind, epochMillis: number, nanos = 0) {
    this.kind = kind;
    this.epochMillis = epochMillis;
    this.nanos = nanos;
  }

  /** From what a wall clock shows, counted as if it were UTC: epoch days times `dayMillis`, plus the time of day. */
  static fromLocal(kind: MomentKind, localMillis: number, nanos = 0): Moment {
    return new Moment(kind, defaultTimeZone().toEpochMillis(localMillis), nanos);
  }

  /** Undefined without a pattern, or if the text does not fit it or lacks a part that the kind needs. */
  static parse(kind: MomentKind, text: string, pattern: DatePattern | undefined): Moment | undefined {
    const parsed = pattern?.parseFields(text);
    if (parsed === undefined) return undefined;
    if (!parsed.isKnownValid && kind !== 'time' && MONTH_END.test(text) && !pattern!.isValid(text)) return undefined;
    const day = kind === 'time' ? 0 : parsed.epochDay;
    const second = kind === 'date' ? 0 : parsed.secondOfDay;
    if (day === undefined || second === undefined) return undefined;
    const nanos = kind === 'date' ? 0 : parsed.nanoOfSecond;
    const local = day * dayMillis + second * 1000 + Math.floor(nanos / MILLI_NANOS);
    const zone = (kind === 'timestamp' && parsed.zone) || defaultTimeZone();
    return new Moment(kind, zone.toEpochMillis(local), nanos % MILLI_NANOS);
  }

  /** The inverse of `fromLocal`. */
  get localMillis(): number {
    return this.epochMillis + defaultTimeZone().offsetAt(this.epochMillis);
  }

  get nanoOfSecond(): number {
    return floorMod(this.epochMillis, 1000) * MILLI_NANOS + this.nanos;
  }

  /** Keeps the part that the other kind has. */
  as(kind: MomentKind): Moment {
    if (kind === this.kind) return this;
    if (kind === 'timestamp') return new Moment(kind, this.epochMillis, this.nanos);
    const local = this.localMillis;
    const timeOfDay = floorMod(local, dayMillis);
    return kind === 'date' ? Moment.fromLocal(kind, local - timeOfDay) : Moment.fromLocal(kind, timeOfDay, this.nanos);
  }

  compare(other: Moment): number {
    return this.epochMillis - other.epochMillis || this.nanos - other.nanos;
  }

  /** Epoch milliseconds if there is no pattern. */
  format(pattern: DatePattern | undefined): string {
    return pattern ? pattern.format(this.epochMillis, this.nanoOfSecond) : String(this.epochMillis);
  }

  /** As JDBC prints it: `2024-03-09`, `14:05:06` or `2024-03-09 14:05:06.0`. */
  toString(): string {
    const [date, time] = new Date(this.localMillis).toISOString().slice(0, -5).split('T') as [string, string];
    if (this.kind !== 'timestamp') return this.kind === 'date' ? date : time;
    return `${date} ${time}.${String(this.nanoOfSecond)
      .padStart(9, '0')
      .replace(/0{1,8}$/, '')}`;
  }
}
