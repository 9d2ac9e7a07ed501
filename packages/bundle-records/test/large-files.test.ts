// A large file is scanned ahead on a second thread, and content in memory never is. Both must give the same.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Content } from '@headrace/sdk';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { ScanAhead } from '../../records/src/ahead/scan-ahead.ts';
import { InputWindow } from '../../records/src/scanning/input-window.ts';
import { many, runRecords, schemaOf, step } from './runs.ts';

const folder = mkdtempSync(join(tmpdir(), 'large-files-'));
afterAll(() => rmSync(folder, { recursive: true }));

const ROWS = 60_000;
const LATE = ROWS - 500;
const notes = ['plain', '', 'a, "quoted"\nnote', 'naïve 🙂', ' padded ', 'back\\slash'];
const row = (id) => ({ id, note: notes[id % 6], price: id % 7 ? id / 4 : null, day: `2024-03-1${id % 10}` });
const cell = (value) => (/[,"\n\\]/.test(value) ? `"${value.replace(/["\\]/g, '$&$&')}"` : (value ?? ''));
const csvLine = (record) => Object.values(record).map(cell).join(',');
const csv = (change = (line) => line) =>
  `id,note,price,day\r\n${many((id) => change(csvLine(row(id)), id), ROWS).join('\r\n')}`;
const objects = (change = (record) => record) => many((id) => change({ ...row(id), tags: [{ id }] }, id), ROWS);
const lines = (change) =>
  objects(change)
    .map((record) => JSON.stringify(record))
    .join('\n');
const at = (place, change) => (value, id) => (id === place ? change(value) : value);

const declared = schemaOf({
  id: 'long',
  note: ['null', 'string'],
  price: ['null', 'double'],
  day: { type: 'int', logicalType: 'date' },
});
const csvReader = (properties) => ({ type: 'CSVReader', properties });
const jsonReader = (properties) => ({ type: 'JsonTreeReader', properties });
const typedCsv = csvReader({ ...declared, 'Treat First Line as Header': 'true', 'Date Format': 'yyyy-MM-dd' });
const convert = step('ConvertRecord');
const sort = step('QueryRecord', { success: 'SELECT * FROM FLOWFILE ORDER BY price DESC, id' }, { drop: ['original'] });
const nested = jsonReader({ 'Starting Field Strategy': 'NESTED_FIELD', 'Starting Field Name': 'rows' });

const cases = [
  ['CSV', csvReader(), () => csv()],
  ['CSV with a schema', typedCsv, () => csv()],
  ['CSV whose batches are kept', csvReader(), () => csv(), undefined, sort],
  ['CSV that widens late', csvReader(), () => csv(at(LATE, () => 'x,a,b,c'))],
  ['CSV with a column that starts late', csvReader(), () => csv((line, id) => (id < 30_000 ? `${id},,,` : line))],
  ['CSV with a huge cell', csvReader(), () => csv(at(30_000, () => `1,${'x'.repeat(500_000)},2,`))],
  ['CSV with a bad value', typedCsv, () => csv(at(LATE, () => '1,a,2,never')), /Line 69419, column "day"/],
  ['CSV with an open quote', csvReader(), () => `${csv()}\n1,"a`, /Line 70002: A quoted value/],
  ['JSON lines', jsonReader(), () => lines()],
  ['JSON with a schema', jsonReader({ ...declared, 'Date Format': 'yyyy-MM-dd' }), () => lines()],
  ['an indented JSON array', jsonReader(), () => JSON.stringify(objects(), null, 2)],
  ['JSON in a starting field', nested, () => JSON.stringify({ page: { rows: objects() }, last: true })],
  ['JSON that widens late', jsonReader(), () => lines(at(LATE, () => ({ id: 'x', more: 1 })))],
  ['JSON that is cut off', jsonReader(), () => JSON.stringify(objects()).slice(0, -1), /before its last bracket/],
];

const outcome = ({ ports, failure }) => ({
  failure,
  contents: Object.values(ports).flatMap((flowFiles) => flowFiles.map(({ bytes }) => bytes.toString())),
});

describe.skipIf(availableParallelism() < 2)('a file that is scanned ahead', () => {
  // The thread starts only for far more data than a test should read.
  beforeAll(() => void ScanAhead.suits(Content.fromFile({ descriptor: 0 }, 0, 2 ** 30), 0));

  test.each(cases)('reads as without the thread: %s', async (_, reader, make, problem, last = convert) => {
    const text = make();
    writeFileSync(join(folder, 'data'), text);
    const expected = outcome(await runRecords(last, [text], { reader }));
    expect(expected.failure).toEqual(problem && expect.stringMatching(problem));

    const adopt = vi.spyOn(InputWindow.prototype, 'adopt');
    onTestFinished(() => adopt.mockRestore());
    const properties = { 'Input Directory': folder, 'Keep Source File': 'true' };
    const steps = [{ type: 'GetFile', properties, next: 'success' }, last];
    // The reader never waits for the thread, so one run may have no use of it.
    while (adopt.mock.calls.length < 10) {
      const actual = outcome(await runRecords(steps, [], { reader }, { source: true }));
      expect(actual.failure).toBe(expected.failure);
      expect(actual.contents.join() === expected.contents.join()).toBe(true);
    }
  });
});
