import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runChain, type ChainRun } from '@headrace/testing';
import { beforeEach, expect, test } from 'vitest';

let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'delete-'));
  mkdirSync(join(folder, 'in'));
  for (const name of ['in/a.txt', 'outside.txt']) writeFileSync(join(folder, name), 'x');
  return () => rmSync(folder, { recursive: true });
});

const step = { type: 'DeleteFile', options: { penaltyDuration: '0 sec' } };
const remove = async (filename: string, run: Partial<ChainRun> = {}) => {
  const attributes = { 'absolute.path': join(folder, 'in'), filename };
  return Object.keys((await runChain({ steps: [step], inputs: ['x'], attributes, ...run })).ports);
};

test('deletes a file once', async () => {
  expect(await remove('a.txt', { steps: [{ ...step, next: 'success' }, step] })).toEqual(['2.not found']);
  expect(existsSync(join(folder, 'in/a.txt'))).toBe(false);
  expect(await remove('a.txt')).toEqual(['1.not found']);
});

test('keeps the file when the flow fails later', async () => {
  await expect(remove('a.txt', { failOn: ['success'] })).rejects.toThrow('Failure');
  expect(existsSync(join(folder, 'in/a.txt'))).toBe(true);
});

test('keeps a file that the same flow then writes anew', async () => {
  const put = { type: 'PutFile', properties: { Directory: join(folder, 'in') } };
  await remove('a.txt', { steps: [{ ...step, next: 'success' }, put] });
  expect(existsSync(join(folder, 'in/a.txt'))).toBe(true);
});

test('stays within its directory', async () => {
  expect(await remove('../outside.txt')).toEqual(['1.failure']);
  expect(existsSync(join(folder, 'outside.txt'))).toBe(true);
});
