import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isPlainRead } from '../src/dry-run/plain-read.ts';
import { runChain } from '../src/index.ts';
import { dryRunChain, folderWith, sqlChain } from './kit.ts';

test('it reads every file once, and deletes and writes none', async () => {
  const path = folderWith(Object.fromEntries(Array.from({ length: 25 }, (_, index) => [`in/${index}`, 'ab'])));
  const steps = [
    { type: 'GetFile', properties: { 'Input Directory': path('in') }, next: 'success' },
    { type: 'PutFile', properties: { Directory: path('out') } },
  ];
  const { ports, report } = await dryRunChain({ source: true, steps });
  expect(ports['2.success']).toHaveLength(25);
  expect(report).toEqual(['"PutFile" would get 25 FlowFiles, 50 bytes (it writes)']);
  expect(readdirSync(path(), { recursive: true })).toHaveLength(26);
});

test.each(['Move File', 'Delete File'])('FetchFile does not %s', async (strategy) => {
  const path = folderWith({ a: 'text' });
  const properties = {
    'File to Fetch': path('a'),
    'Completion Strategy': strategy,
    'Move Destination Directory': path('done'),
  };
  const { ports } = await dryRunChain({ steps: [{ type: 'FetchFile', properties }] }, { inputs: [''] });
  expect([ports, readdirSync(path())]).toEqual([{ '1.success': ['text'] }, ['a']]);
});

test('it reads a cache, and leaves it as it is', async () => {
  const path = folderWith();
  const chain = {
    steps: [
      { type: 'ExtractText', properties: { key: '(.+)' }, next: 'matched' },
      {
        type: 'DetectDuplicate',
        properties: { 'Cache Entry Identifier': '${key}', 'Distributed Cache Service': 'client' },
      },
    ],
    services: {
      client: { type: 'MapCacheClientService', properties: { 'Server Hostname': 'localhost' } },
      server: { type: 'MapCacheServer', properties: { 'Persistence Directory': path('cache') } },
    },
  };
  await runChain({ ...chain, inputs: ['old'] });
  const stored = () => readFileSync(path('cache/map-cache.log'));
  const before = stored();
  expect((await dryRunChain(chain, { inputs: ['old', 'new'] })).ports).toEqual({
    '2.duplicate': ['old'],
    '2.non-duplicate': ['new'],
  });
  expect(stored()).toEqual(before);
});

test('it runs queries, but no other SQL, and makes no database', async () => {
  const path = folderWith();
  const chain = sqlChain(`jdbc:sqlite:${path('a.db')}`);
  await expect(dryRunChain(chain, { inputs: ['SELECT 1'] })).rejects.toThrow('Cannot connect');
  expect(existsSync(path('a.db'))).toBe(false);
  await runChain({ ...chain, inputs: ['CREATE TABLE t AS SELECT 1 AS n'] });
  const { ports, report } = await dryRunChain(chain, { inputs: ['DELETE FROM t; COMMIT', 'SELECT n FROM t'] });
  expect(ports['1.success']).toEqual(['DELETE FROM t; COMMIT', '[{"n":1}]']);
  expect(report).toEqual([expect.stringContaining('would get 1 FlowFile, 21 bytes (its SQL may write)')]);
});

test('a command runs only if it is allowed, and a sink never', async () => {
  const path = folderWith();
  const steps = [
    { type: 'ExecuteStreamCommand', properties: { 'Command Path': 'touch', 'Command Arguments': path('mark') } },
  ];
  await dryRunChain({ steps }, { inputs: [''] });
  expect(readdirSync(path())).toEqual([]);
  await dryRunChain({ steps }, { inputs: [''], allow: ['ExecuteStreamCommand'] });
  expect(readdirSync(path())).toEqual(['mark']);
  await expect(
    dryRunChain({ steps: [{ type: 'PutFile', properties: { Directory: path() } }] }, { allow: ['PutFile'] }),
  ).rejects.toThrow('never allows');
});

test.each([
  ["SELECT * FROM t WHERE kind = 'delete' -- or update", true],
  ['/* daily */ (select updated_at, password from t); SET search_path = a', true],
  ['WITH gone AS (DELETE FROM t RETURNING *) SELECT * FROM gone', false],
  ['SELECT * INTO copy FROM t', false],
  ['SELECT 1 DROP TABLE t', false],
  ["SELECT 'a\\''; DROP TABLE t; -- '", false],
  ["SELECT nextval('s')", false],
  ['/*!50000 DROP TABLE t */', false],
  ['SET GLOBAL max_connections = 1', false],
  ['VACUUM', false],
])('%s only reads: %s', (sql, reads) => expect(isPlainRead(sql)).toBe(reads));
