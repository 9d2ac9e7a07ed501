import { isBlank } from '@headrace/java-compat';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitLines, withoutEnding } from './decoding.ts';
import { characterTally, lineTally, runTallies, type Tally } from './tallies.ts';

const unit = fc.constantFrom('a', '😀', ' ', '.', '\r', '\n', '\x1c', '\xa0', '\u2003', '\u3000');
const filled = (runs: string[]): number => runs.filter((run) => !isBlank(run)).length;

test.each<[string, () => Tally, (text: string) => number]>([
  ['lines', lineTally, (text) => splitLines(text).length],
  ['characters', characterTally, (text) => splitLines(text).map(withoutEnding).join('').length],
  ['filled lines', runTallies('\r\n'), (text) => filled(splitLines(text))],
  ['words', runTallies(' .'), (text) => filled(text.split(/[ .]/))],
])('the %s in pieces add up to those of the whole text', (_, newTally, countWhole) => {
  function agrees(pieces: string[]): void {
    const tally = newTally();
    expect(pieces.reduce((total, piece) => total + tally(piece), 0)).toBe(countWhole(pieces.join('')));
  }
  fc.assert(fc.property(fc.array(fc.string({ unit, maxLength: 5 })), agrees), { seed: 1, numRuns: 1000 });
});
