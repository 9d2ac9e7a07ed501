import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compileDatePattern, type DatePattern } from './date-pattern.ts';
import { FixedLayout } from './fixed-layout.ts';
import { parsePattern } from './pattern-syntax.ts';

const patterns = [
  'yyyy-MM-dd HH:mm:ss',
  "uuuu-MM-dd'T'HH:mm:ss.SSSXXX",
  'yyyyMMddHHmmssSSS',
  'ddMMyyyyHHmmZ',
  'HHmmyyyyMMdd',
  'dd/MM/yyyy',
  'yyyy年MM月dd日 HH',
  'HH:mm:ss.SSSSSSSSSX',
];

const instants = fc.noBias(fc.oneof(fc.integer({ min: -7e13, max: 3e14 }), fc.integer({ min: 0, max: 2e12 })));
const edits = fc.array(fc.tuple(fc.nat(35), fc.constantFrom('', ...'0012369 -+:Zt')), { maxLength: 2 });

function readings(pattern: DatePattern, text: string): unknown[] {
  const fields = pattern.parseFields(text);
  const isValid = fields?.isKnownValid === true || pattern.isValid(text);
  return [pattern.parse(text), isValid, fields?.epochDay, fields?.secondOfDay, fields?.nanoOfSecond, fields?.zone?.id];
}

describe.each([{}, { lenient: true }, { zone: 'America/St_Johns' }])('with %o', (options) => {
  test.each(patterns)('%s gives what the general reader and printer do', (pattern) => {
    // An empty optional section changes nothing, but has no fixed layout.
    const padded = `${pattern}[]`;
    expect([pattern, padded].map((each) => FixedLayout.of(parsePattern(each), false) !== null)).toEqual([true, false]);
    const fixed = compileDatePattern(pattern, options);
    const general = compileDatePattern(padded, options);
    fc.assert(
      fc.property(instants, fc.nat(999_999_999), edits, (millis, nanos, changes) => {
        const printed = general.format(millis, nanos);
        expect(fixed.format(millis, nanos)).toBe(printed);
        const text = changes.reduce((whole, [at, put]) => whole.slice(0, at) + put + whole.slice(at + 1), printed);
        expect(readings(fixed, text)).toEqual(readings(general, text));
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});
