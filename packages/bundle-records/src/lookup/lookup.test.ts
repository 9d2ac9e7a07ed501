import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Resource, ResourceReferences } from '@headrace/sdk';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { many, runRecords, step } from '../../test/runs.ts';
import { Lookups } from './lookups.ts';
import { watchedFile } from './watched-file.ts';

const folder = mkdtempSync(join(tmpdir(), 'lookup-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(content: string | Uint8Array): string {
  const path = join(folder, 'table');
  writeFileSync(path, content);
  return path;
}

async function lookUp(type: string, properties: Record<string, string>, keys: unknown[], more = {}) {
  const lookup = step('LookupRecord', { 'Lookup Service': 'table', key: '/k', 'Result RecordPath': '/r', ...more });
  return (await runRecords(lookup, [keys.map((k) => ({ k }))], { table: { type, properties } })).at('1.success')[0];
}

const csv = (content: string, more = {}) => ({ 'CSV File': saved(content), 'Lookup Key Column': 'id', ...more });

describe('CSV tables', () => {
  test('a file as a spreadsheet saves it', async () => {
    const table = csv('\ufeffid,name\r\n1,"a,\r\nb"\r\n\r\n007,\r\n', { 'Lookup Value Column': 'name' });
    expect(await lookUp('SimpleCsvFileLookupService', table, ['1', '007', '7'])).toEqual([
      { k: '1', r: 'a,\r\nb' },
      { k: '007', r: '' },
      { k: '7', r: null },
    ]);
  });

  test('a row is a record, whole or spread', async () => {
    const table = csv('id;x;y\n1;a;b\n', { 'CSV Format': 'custom', 'Value Separator': ';' });
    expect(await lookUp('CSVRecordLookupService', table, [1, 2])).toEqual([
      { k: 1, r: { x: 'a', y: 'b' } },
      { k: 2, r: null },
    ]);
    const spread = { 'Result RecordPath': '/', 'Record Result Contents': 'record-fields' };
    expect(await lookUp('CSVRecordLookupService', table, [1], spread)).toEqual([{ k: 1, x: 'a', y: 'b' }]);
  });

  test.each([
    ['ID,x\n1,a\n', {}, 'It has no column "id". Did you mean "ID"?'],
    ['id,x\n1,a\n,b\n', {}, 'Row 2 has no key'],
    ['id,x\n1,a\n1,b\n', { 'Ignore Duplicates': 'false' }, 'Row 2 repeats the key "1"'],
    ['id;x\n1;a\n', { 'CSV Format': 'RFC4180' }, 'separated by semicolons'],
  ])('%j is refused', async (content, more, message) => {
    await expect(lookUp('CSVRecordLookupService', csv(content, more), [1])).rejects.toThrow(message);
  });
});

test.each(['utf8', 'latin1', 'utf16le'] as const)('a properties file in %s', async (encoding) => {
  const text = `${encoding === 'latin1' ? '' : '\ufeff'}a = café\r\n# b=no\r\nb: one \\\r\n  two\r\n`;
  const file = { 'Configuration File': saved(Buffer.from(text, encoding)) };
  expect(await lookUp('PropertiesFileLookupService', file, ['a', 'b'])).toEqual([
    { k: 'a', r: 'café' },
    { k: 'b', r: 'one two' },
  ]);
});

test('a match in only the last batch gives every record the field', async () => {
  expect(
    await lookUp(
      'SimpleKeyValueLookupService',
      { 19_999: 'last' },
      many((i) => i),
    ),
  ).toEqual(many((k) => ({ k, r: k === 19_999 ? 'last' : null })));
});

test('a changed file is read again, and a faulty one gives no stale answers', () => {
  vi.useFakeTimers();
  const file = new ResourceReferences([new Resource('file', saved('1'))]);
  const current = watchedFile(file, (bytes) => JSON.parse(String(bytes)));
  const after = (content: string) => {
    saved(content);
    vi.advanceTimersByTime(1000);
    return current();
  };
  try {
    expect(after('22')).toBe(22);
    expect(() => after('{{{')).toThrow('Cannot read the lookup table');
    expect(after('4444')).toBe(4444);
  } finally {
    vi.useRealTimers();
  }
});

test.each([
  [0, 100],
  [10, 10],
])('a remote service with a cache of %i is asked %i times, eight at most at once', async (size, expected) => {
  let [calls, open, most] = [0, 0, 0];
  async function lookup({ key }: Record<string, unknown>) {
    calls++;
    most = Math.max(most, ++open);
    await new Promise(setImmediate);
    open--;
    return `v${key as number}`;
  }
  const lookups = new Lookups({ requiredKeys: ['key'], lookup }, {} as never, size);
  expect(await lookups.all(many((i) => ({ key: i % 10 }), 100))).toEqual(many((i) => `v${i % 10}`, 100));
  expect([calls, most]).toEqual([expected, 8]);
});
