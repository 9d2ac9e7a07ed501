import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { harness, query } from './harness.ts';
import { describeReading } from './reading-suite.ts';
import { describeWriting } from './writing-suite.ts';

const folder = mkdtempSync(join(tmpdir(), 'headrace-sqlite-'));
const url = () => `jdbc:sqlite:${join(folder, 'test.db')}?synchronous=off`;
afterAll(() => rmSync(folder, { recursive: true }));

describeWriting(url);
describeReading(url);

test('a late value of another type fails, and is not changed', async () => {
  const sql =
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1500) SELECT iif(i = 1500, 'x', i) AS v FROM n";
  await expect(harness(url).rows(sql)).rejects.toThrow('Column "v" holds "x", which does not fit type long');
});

test.each([
  ['jdbc:oracle:thin:@example.org:1521:shop', /no driver for oracle databases, only for PostgreSQL/],
  ['postgres://example.org/shop', /expected a JDBC URL/],
  ['jdbc:postgresql://example.org/shop?sslmod=disable', /option sslmod is not supported.*sslmode/],
])('validation refuses %s', async (bad, message) => {
  await expect(harness(() => bad).run({ steps: [query('SELECT 1')], source: true })).rejects.toThrow(message);
});
