const SECOND = 1000;
const DAY = 86_400 * SECOND;

const TIME_UNITS: readonly [RegExp, number][] = [
  [/^(ns|nanos?|nanoseconds?)$/, 1e-6],
  [/^(ms|millis?|milliseconds?)$/, 1],
  [/^(s|secs?|seconds?)$/, SECOND],
  [/^(m|mins?|minutes?)$/, 60 * SECOND],
  [/^(h|hrs?|hours?)$/, 3600 * SECOND],
  [/^(d|days?)$/, DAY],
  [/^(w|wks?|weeks?)$/, 7 * DAY],
];

const SIZE_UNITS = ['b', 'kb', 'mb', 'gb', 'tb'];

const splitQuantity = (text: string): string[] =>
  /^(\d+\.?\d*|\.\d+)\s*([a-z]+)$/.exec(text.trim().toLowerCase()) ?? [];

/** `30 sec` as milliseconds. */
export function parseDuration(text: string): number {
  const [, amount, unit = ''] = splitQuantity(text);
  const factor = TIME_UNITS.find(([names]) => names.test(unit))?.[1];
  if (factor === undefined) throw new Error('expected a time period, such as "30 sec" or "5 min"');
  return Number(amount) * factor;
}

/** `10 MB` as bytes; the units are powers of 1024. */
export function parseDataSize(text: string): number {
  const [, amount, unit = ''] = splitQuantity(text);
  const power = SIZE_UNITS.indexOf(unit);
  if (power < 0) throw new Error('expected a data size, such as "512 KB" or "10 MB"');
  return Math.floor(Number(amount) * 1024 ** power);
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < SECOND) return `${Math.round(milliseconds)} ms`;
  const [amount, unit] = milliseconds < 120 * SECOND ? [milliseconds / SECOND, 's'] : [milliseconds / 60_000, 'min'];
  return `${Number(amount.toFixed(1))} ${unit}`;
}

export function formatDataSize(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), SIZE_UNITS.length - 1);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${SIZE_UNITS[power]!.toUpperCase()}`;
}
