export * from './charsets.ts';
export * from './dates/calendar.ts';
export * from './dates/date-pattern.ts';
export * from './dates/time-zone.ts';
export * from './numbers.ts';
export type { RegexFlags } from './patterns/flags.ts';
export * from './patterns/java-regex.ts';
export * from './strings.ts';
