import { dayMillis, daysInMonth, epochDayOf } from './calendar.ts';
import { Field, julianDayOfEpoch, LocalTime, sundayOnOrBefore } from './fields.ts';
import { Reading } from './reading.ts';
import type { TimeZone } from './time-zone.ts';

const maxYear = 999_999_999;
const bits = (first: Field, last: Field): number => (2 << last) - (1 << first);
const yearMonthDay = bits(Field.year, Field.day);
const rareDateFields = bits(Field.era, Field.modifiedJulianDay);
const rareTimeFields = bits(Field.halfDay, Field.nanoOfDay);

const within = (value: number, low: number, high: number): boolean => value >= low && value <= high;

/** Turns the fields that were read into a date and a time, by Java's "smart" rules. */
export class Resolution extends Reading {
  /** NaN where the fields do not make a whole date, or a time. */
  epochDay = NaN;
  secondOfDay = NaN;
  private readonly resolved = new LocalTime();

  clear(): void {
    this.present = 0;
    this.zone = undefined;
    this.epochDay = this.secondOfDay = NaN;
  }

  /** False if a field is out of range, or contradicts another. */
  resolve(): boolean {
    if (!this.resolveYear() || !this.resolveDate()) return false;
    if ((this.present & rareTimeFields) !== 0 && !this.resolveHour()) return false;
    if (!this.resolveTime() || !this.othersAgree()) return false;
    if (this.secondOfDay === 86_400) {
      this.secondOfDay = 0;
      this.epochDay++;
    }
    return this.hasValidOffset();
  }

  hasValidOffset(): boolean {
    return Math.abs(this.get(Field.offsetMillis, 0)) <= 18 * 3_600_000;
  }

  /** The wall-clock time, with the start of 1970 filling in what is missing. NaN if that makes no date. */
  localMillis(): number {
    let { epochDay, secondOfDay } = this;
    if (Number.isNaN(epochDay)) {
      const year = this.get(Field.year, 1970);
      const month = this.get(Field.month, 1);
      const day = this.get(Field.day, 1);
      if (within(month, 1, 12) && within(day, 1, daysInMonth(year, month))) epochDay = epochDayOf(year, month, day);
    }
    if (Number.isNaN(secondOfDay)) {
      secondOfDay = this.clockSeconds();
      if (secondOfDay >= 86_400) return NaN;
      if (!this.has(Field.second)) return epochDay * dayMillis + secondOfDay * 1000;
    }
    return epochDay * dayMillis + secondOfDay * 1000 + Math.floor(this.get(Field.nano, 0) / 1e6);
  }

  /** Checks the fields as they were read, in place of `resolve`. */
  exists(zone: TimeZone | undefined): boolean {
    if (!this.has(Field.month) || !this.has(Field.day)) return true;
    const year = this.get(Field.year, this.get(Field.yearOfEra, 2000));
    const month = this.get(Field.month);
    const day = this.get(Field.day);
    if (!within(month, 1, 12) || !within(day, 1, daysInMonth(year, month))) return false;
    const hourOfHalfDay = this.get(Field.hourOfHalfDay, this.get(Field.clockHourOfHalfDay) % 12);
    const hour = this.get(Field.hour, this.get(Field.halfDay, 0) * 12 + hourOfHalfDay);
    if (!zone || /^(?:Z$|[+-])/.test(zone.id) || Number.isNaN(hour)) return true;
    this.set(Field.hour, hour);
    const localMillis = epochDayOf(year, month, day) * dayMillis + this.clockSeconds() * 1000;
    if (hour > 23 || Number.isNaN(localMillis)) return false;
    const epochMillis = zone.toEpochMillis(localMillis);
    return epochMillis + zone.offsetAt(epochMillis) === localMillis;
  }

  private resolveYear(): boolean {
    if (this.has(Field.yearOfEra)) {
      const year = this.take(Field.yearOfEra);
      const era = this.has(Field.era) ? this.take(Field.era) : Number(this.get(Field.year, 1) > 0);
      if (year < 1 || !within(era, 0, 1) || !this.set(Field.year, era === 1 ? year : 1 - year)) return false;
    }
    return Math.abs(this.get(Field.year, 0)) <= maxYear && within(this.get(Field.era, 0), 0, 1);
  }

  private resolveDate(): boolean {
    if ((this.present & yearMonthDay) !== yearMonthDay) return this.resolveRareDate();
    const year = this.take(Field.year);
    const month = this.take(Field.month);
    const day = this.take(Field.day);
    this.epochDay = epochDayOf(year, month, Math.min(day, daysInMonth(year, month)));
    return within(month, 1, 12) && within(day, 1, 31);
  }

  /** A value that is out of range here gives a date that has another value, which `othersAgree` refuses. */
  private resolveRareDate(): boolean {
    const year = this.get(Field.year);
    const monthStart = epochDayOf(year, this.get(Field.month), 1);
    const hasMonth = this.has(Field.year) && this.has(Field.month);
    const sinceSunday = this.get(Field.dayOfWeekFromSunday, (this.get(Field.dayOfWeek) % 7) + 1) - 1;
    const inWeek = (first: number, week: number): number => sundayOnOrBefore(first) + (week - 1) * 7 + sinceSunday;
    if (!within(this.get(Field.dayOfWeekFromSunday, 1), 1, 7)) return false;
    if (this.has(Field.modifiedJulianDay)) {
      this.epochDay = this.get(Field.modifiedJulianDay) - julianDayOfEpoch;
    } else if (this.has(Field.weekYear) && this.has(Field.weekOfYear) && !Number.isNaN(sinceSunday)) {
      const weekYear = this.take(Field.weekYear);
      const week = this.take(Field.weekOfYear);
      this.epochDay = Math.min(inWeek(epochDayOf(weekYear, 1, 1), week), inWeek(epochDayOf(weekYear + 1, 1, 1), 0));
      return within(week, 1, 53);
    } else if (hasMonth && this.has(Field.weekOfMonth) && !Number.isNaN(sinceSunday)) {
      const week = this.take(Field.weekOfMonth);
      this.epochDay = inWeek(monthStart, week);
      this.take(Field.year);
      return within(this.take(Field.month), 1, 12) && within(week, 0, 6);
    } else if (hasMonth && this.has(Field.alignedWeekOfMonth) && !Number.isNaN(sinceSunday)) {
      const first = inWeek(monthStart, 1);
      const week = this.take(Field.alignedWeekOfMonth);
      this.epochDay = first + (first < monthStart ? week : week - 1) * 7;
      this.take(Field.year);
      return within(this.take(Field.month), 1, 12) && within(week, 1, 5);
    } else if (this.has(Field.year) && this.has(Field.dayOfYear)) {
      this.epochDay = epochDayOf(year, 1, this.get(Field.dayOfYear));
    }
    return true;
  }

  /** Brings the other ways of counting hours to `hour`. */
  private resolveHour(): boolean {
    if (
      !this.unwind(Field.clockHour, Field.hour, 24) ||
      !this.unwind(Field.clockHourOfHalfDay, Field.hourOfHalfDay, 12)
    )
      return false;
    if (this.has(Field.halfDay) && this.has(Field.hourOfHalfDay)) {
      const half = this.take(Field.halfDay);
      const hour = this.take(Field.hourOfHalfDay);
      if (!within(half, 0, 1) || !within(hour, 0, 11) || !this.set(Field.hour, half * 12 + hour)) return false;
    }
    if (!this.spread(Field.nanoOfDay, 1e9) || !this.spread(Field.milliOfDay, 1e3)) return false;
    // AM or PM with no time at all stands for the middle of that half of the day.
    if (this.has(Field.halfDay) && (this.present & bits(Field.hour, Field.nano)) === 0) {
      this.set(Field.hour, this.get(Field.halfDay) * 12 + 6);
    }
    return within(this.get(Field.hourOfHalfDay, 0), 0, 11) && within(this.get(Field.halfDay, 0), 0, 1);
  }

  private unwind(clock: Field, target: Field, hours: number): boolean {
    if (!this.has(clock)) return true;
    const hour = this.take(clock);
    return within(hour, 0, hours) && this.set(target, hour % hours);
  }

  private spread(field: Field, perSecond: number): boolean {
    if (!this.has(field)) return true;
    const value = this.get(field);
    const seconds = Math.floor(value / perSecond);
    if (!this.has(Field.nano)) this.set(Field.nano, (value % perSecond) * (1e9 / perSecond));
    return (
      within(seconds, 0, 86_399) &&
      this.set(Field.hour, Math.floor(seconds / 3600)) &&
      this.set(Field.minute, Math.floor(seconds / 60) % 60) &&
      this.set(Field.second, seconds % 60)
    );
  }

  private clockSeconds(): number {
    const hour = this.get(Field.hour, 0);
    const minute = this.get(Field.minute, 0);
    const second = this.get(Field.second, 0);
    const valid =
      hour >= 0 && within(minute, 0, 59) && within(second, 0, 59) && within(this.get(Field.nano, 0), 0, 999_999_999);
    return valid ? hour * 3600 + minute * 60 + second : NaN;
  }

  private resolveTime(): boolean {
    const hasGap =
      (this.has(Field.nano) && !this.has(Field.second)) || (this.has(Field.second) && !this.has(Field.minute));
    if (!this.has(Field.hour) || hasGap) return !Number.isNaN(this.clockSeconds());
    this.secondOfDay = this.clockSeconds();
    return this.secondOfDay < 86_400 || (this.secondOfDay === 86_400 && this.get(Field.nano, 0) === 0);
  }

  /** Fields that played no part, such as the name of the day, must fit the result. */
  private othersAgree(): boolean {
    const { epochDay, secondOfDay, resolved } = this;
    const dateFields = Number.isNaN(epochDay) ? 0 : yearMonthDay | rareDateFields;
    const unchecked = this.present & (dateFields | (Number.isNaN(secondOfDay) ? 0 : rareTimeFields));
    if (unchecked === 0) return true;
    resolved.set(epochDay || 0, secondOfDay % 86_400 || 0, this.get(Field.nano, 0));
    for (let field = 0 as Field; field < Field.offsetMillis; field++) {
      if ((unchecked & (1 << field)) !== 0 && resolved.get(field) !== this.get(field)) return false;
    }
    return true;
  }
}
