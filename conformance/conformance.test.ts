import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { differenceFromNifi } from './replay.ts';

const folder = join(import.meta.dirname, 'cases');
const files = process.env.CASES?.split(',') ?? readdirSync(folder).map((name) => join(folder, name));

describe.each(files.map((file) => [basename(file), file]))('%s', (_, file) => {
  const cases = readFileSync(file, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  for (const recorded of cases) {
    test(`${recorded.name ?? recorded.expression}`, async () => {
      expect(await differenceFromNifi(recorded)).toBeUndefined();
    });
  }
});
