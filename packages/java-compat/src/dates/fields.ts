import { civilDate, dayOfWeek, epochDayOf } from './calendar.ts';

/** The numbers that a pattern can print or read. Those of the date come first. */
export const Field = {
  year: 0,
  month: 1,
  day: 2,
  yearOfEra: 3,
  era: 4,
  dayOfYear: 5,
  quarter: 6,
  dayOfWeek: 7,
  dayOfWeekFromSunday: 8,
  alignedWeekOfMonth: 9,
  weekOfMonth: 10,
  weekOfYear: 11,
  weekYear: 12,
  modifiedJulianDay: 13,
  hour: 14,
  minute: 15,
  second: 16,
  nano: 17,
  halfDay: 18,
  hourOfHalfDay: 19,
  clockHour: 20,
  clockHourOfHalfDay: 21,
  milliOfDay: 22,
  nanoOfDay: 23,
  offsetMillis: 24,
} as const;

export type Field = (typeof Field)[keyof typeof Field];

export const julianDayOfEpoch = 40_587;

/** A wall-clock time. One is reused for many calls, and works out the date only when the day changes. */
export class LocalTime {
  epochDay = 0;
  year = 1970;
  month = 1;
  day = 1;
  secondOfDay = 0;
  nano = 0;

  set(epochDay: number, secondOfDay: number, nano: number): void {
    this.secondOfDay = secondOfDay;
    this.nano = nano;
    if (epochDay === this.epochDay) return;
    const date = civilDate(epochDay);
    this.epochDay = epochDay;
    this.year = date.year;
    this.month = date.month;
    this.day = date.day;
  }

  get(field: Field): number {
    const hour = (this.secondOfDay / 3600) | 0;
    switch (field) {
      case Field.yearOfEra:
        return this.year > 0 ? this.year : 1 - this.year;
      case Field.month:
        return this.month;
      case Field.day:
        return this.day;
      case Field.hour:
        return hour;
      case Field.minute:
        return ((this.secondOfDay / 60) | 0) % 60;
      case Field.second:
        return this.secondOfDay % 60;
      case Field.nano:
        return this.nano;
      default:
        return rareFields[field]!(this, hour);
    }
  }
}

// Weeks are those of the United States: they start on Sunday, and the first holds the 1st of the month or year.
export const sundayOnOrBefore = (epochDay: number): number => epochDay - (dayOfWeek(epochDay) % 7);

const weekSince = (first: number, epochDay: number): number => Math.floor((epochDay - sundayOnOrBefore(first)) / 7) + 1;

const weekYear = ({ epochDay }: LocalTime): number => civilDate(sundayOnOrBefore(epochDay) + 6).year;

const rareFields: Partial<Record<Field, (time: LocalTime, hour: number) => number>> = {
  [Field.year]: ({ year }) => year,
  [Field.era]: ({ year }) => (year > 0 ? 1 : 0),
  [Field.dayOfYear]: ({ epochDay, year }) => epochDay - epochDayOf(year, 1, 0),
  [Field.quarter]: ({ month }) => Math.ceil(month / 3),
  [Field.dayOfWeek]: ({ epochDay }) => dayOfWeek(epochDay),
  [Field.dayOfWeekFromSunday]: ({ epochDay }) => (dayOfWeek(epochDay) % 7) + 1,
  [Field.alignedWeekOfMonth]: ({ day }) => Math.ceil(day / 7),
  [Field.weekOfMonth]: ({ epochDay, day }) => weekSince(epochDay - day + 1, epochDay),
  [Field.weekOfYear]: (time) => weekSince(epochDayOf(weekYear(time), 1, 1), time.epochDay),
  [Field.weekYear]: weekYear,
  [Field.modifiedJulianDay]: ({ epochDay }) => epochDay + julianDayOfEpoch,
  [Field.halfDay]: (_, hour) => (hour < 12 ? 0 : 1),
  [Field.hourOfHalfDay]: (_, hour) => hour % 12,
  [Field.clockHour]: (_, hour) => hour || 24,
  [Field.clockHourOfHalfDay]: (_, hour) => hour % 12 || 12,
  [Field.milliOfDay]: ({ secondOfDay, nano }) => secondOfDay * 1000 + Math.floor(nano / 1e6),
  [Field.nanoOfDay]: ({ secondOfDay, nano }) => secondOfDay * 1e9 + nano,
};

/** The English names of a field's values, from the value `first`: short, full and narrow. */
export interface FieldNames {
  readonly first: number;
  readonly styles: readonly (readonly string[])[];
}

function abbreviated(names: string): FieldNames {
  const full = names.split(' ');
  return { first: 1, styles: [full.map((name) => name.slice(0, 3)), full, full.map((name) => name[0]!)] };
}

const listed = (first: number, ...styles: string[]): FieldNames => ({
  first,
  styles: styles.map((names) => names.split(',')),
});

export const fieldNames: Partial<Record<Field, FieldNames>> = {
  [Field.month]: abbreviated('January February March April May June July August September October November December'),
  [Field.dayOfWeek]: abbreviated('Monday Tuesday Wednesday Thursday Friday Saturday Sunday'),
  [Field.era]: listed(0, 'BC,AD', 'Before Christ,Anno Domini', 'B,A'),
  [Field.halfDay]: listed(0, 'AM,PM', 'AM,PM', 'a,p'),
  [Field.quarter]: listed(1, 'Q1,Q2,Q3,Q4', '1st quarter,2nd quarter,3rd quarter,4th quarter', '1,2,3,4'),
};
