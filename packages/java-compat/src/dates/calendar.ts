// The proleptic Gregorian calendar, counted in 400-year cycles of years that start in March.

export const dayMillis = 86_400_000;
const cycleDays = 146_097;
const daysBeforeEpoch = 719_468;

export interface CivilDate {
  readonly year: number;
  /** From 1. */
  readonly month: number;
  readonly day: number;
}

/** Days since 1970-01-01. A day past the end of the month runs on into the next. */
export function epochDayOf(year: number, month: number, day: number): number {
  const marchYear = month > 2 ? year : year - 1;
  const cycle = Math.floor(marchYear / 400);
  const yearOfCycle = (marchYear - cycle * 400) | 0;
  const dayOfYear = (((153 * (month > 2 ? month - 3 : month + 9) + 2) / 5) | 0) + day - 1;
  return (
    cycle * cycleDays + yearOfCycle * 365 + (yearOfCycle >> 2) - ((yearOfCycle / 100) | 0) + dayOfYear - daysBeforeEpoch
  );
}

export function civilDate(epochDay: number): CivilDate {
  const cycle = Math.floor((epochDay + daysBeforeEpoch) / cycleDays);
  const dayOfCycle = (epochDay + daysBeforeEpoch - cycle * cycleDays) | 0;
  const leapDays = ((dayOfCycle / 1460) | 0) - ((dayOfCycle / 36_524) | 0) + ((dayOfCycle / 146_096) | 0);
  const yearOfCycle = ((dayOfCycle - leapDays) / 365) | 0;
  const dayOfYear = dayOfCycle - (365 * yearOfCycle + (yearOfCycle >> 2) - ((yearOfCycle / 100) | 0));
  const marchMonth = ((5 * dayOfYear + 2) / 153) | 0;
  return {
    year: cycle * 400 + yearOfCycle + (marchMonth < 10 ? 0 : 1),
    month: marchMonth < 10 ? marchMonth + 3 : marchMonth - 9,
    day: dayOfYear - (((153 * marchMonth + 2) / 5) | 0) + 1,
  };
}

export function daysInMonth(year: number, month: number): number {
  if (month === 2) return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
  return 30 + ((month + (month >> 3)) & 1);
}

/** Monday is 1 and Sunday 7. */
export function dayOfWeek(epochDay: number): number {
  return ((((epochDay + 3) % 7) + 7) % 7) + 1;
}
