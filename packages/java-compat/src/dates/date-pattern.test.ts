import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileDatePattern } from './date-pattern.ts';
import { findTimeZone } from './time-zone.ts';

const instant = Date.parse('2024-12-29T15:04:05.067Z');

test.each([
  ["yyyy-MM-dd'T'HH:mm:ss.SSSXXX", 'UTC', '2024-12-29T15:04:05.067Z'],
  ['EEE, d MMMM yy h:mm a z', 'America/New_York', 'Sun, 29 December 24 10:04 AM EST'],
  ['z zzzz Z', 'Australia/Sydney', 'AEDT Australian Eastern Daylight Time +1100'],
  ['YYYY-ww-e DDD QQQ', 'UTC', '2025-01-1 364 Q4'],
  ["O VV 'o''clock'", 'Asia/Kolkata', "GMT+5:30 Asia/Kolkata o'clock"],
])('formats %s in %s', (pattern, zone, text) => {
  expect(compileDatePattern(pattern, { zone }).format(instant)).toBe(text);
});

test.each<[string, string, string | undefined, string | undefined]>([
  ['yyyyMMddHHmm', '202402031405', '2024-02-03T14:05Z', '2024-02-03T14:05Z'],
  ['yyyy-MM-dd', '2024-2-3', undefined, '2024-02-03T00:00Z'],
  ['dd/MMM/yy Z', '03/FEB/99 +0100', undefined, '2099-02-02T23:00Z'],
  ['yyyy-MM-dd', '2023-02-30', '2023-02-28T00:00Z', '2023-02-28T00:00Z'],
  ['yyyy-MM-dd', '2023-13-01', undefined, undefined],
  ['yyyy-MM-dd[ HH:mm]', '2023-12-31 24:00', '2024-01-01T00:00Z', '2024-01-01T00:00Z'],
  ['EEE yyyy-MM-dd', 'Mon 2024-12-29', undefined, undefined],
  ['h:mm a z', '1:30 PM PST', '1970-01-01T21:30Z', '1970-01-01T21:30Z'],
])('parses with %s: %s', (pattern, text, strict, lenient) => {
  expect(compileDatePattern(pattern, { zone: 'UTC' }).parse(text)).toBe(strict && Date.parse(strict));
  expect(compileDatePattern(pattern, { zone: 'UTC', lenient: true }).parse(text)).toBe(lenient && Date.parse(lenient));
});

test('keeps nanoseconds and local fields', () => {
  const pattern = compileDatePattern('HH:mm:ss.SSSSSSSSS', { zone: 'Asia/Tokyo' });
  expect(pattern.parseFields('00:00:01.000000789')).toEqual({ secondOfDay: 1, nanoOfSecond: 789, isKnownValid: false });
  expect(pattern.formatLocal(1000, 789)).toBe('00:00:01.000000789');
});

test('takes the earlier of two instants, and steps over a gap', () => {
  const pattern = compileDatePattern('yyyy-MM-dd HH:mm', { zone: 'Europe/Paris' });
  expect(pattern.parse('2024-10-27 02:30')).toBe(Date.parse('2024-10-27T00:30Z'));
  expect(pattern.parse('2024-03-31 02:30')).toBe(Date.parse('2024-03-31T01:30Z'));
  expect(['2024-03-31 02:30', '2023-02-29 12:00', '2024-02-29 12:00'].map((text) => pattern.isValid(text))).toEqual([
    false,
    false,
    true,
  ]);
});

test.each(['UTC', 'America/St_Johns', 'Australia/Lord_Howe'])('reads back what it prints in %s', (zone) => {
  const pattern = compileDatePattern('uuuu-MM-dd HH:mm:ss.SSS XXXXX', { zone });
  const millis = fc.noBias(fc.integer({ min: -(2 ** 31), max: 2 ** 31 - 1 })).map((value) => value * 2003);
  fc.assert(
    fc.property(millis, (value) => pattern.parse(pattern.format(value)) === value),
    { seed: 1 },
  );
});

test('knows the zone IDs of Java, and no others', () => {
  expect(['GMT+5', 'Z', 'CET', 'PST', 'europe/paris', '+19:00'].map((id) => findTimeZone(id)?.id)).toEqual([
    'GMT+05:00',
    'Z',
    'CET',
    undefined,
    undefined,
    undefined,
  ]);
});

test.each(['yyyy-MM-ddTHH', 'ddd', "'open", ']', '#'])('%s is invalid', (pattern) => {
  expect(() => compileDatePattern(pattern)).toThrow(SyntaxError);
});
