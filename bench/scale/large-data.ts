import assert from 'node:assert/strict';
import { closeSync, mkdirSync, openSync, readdirSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { accessLog, ordersCsv, ordersJson } from '../data.ts';
import { headrace, type Trial, type Usage } from './trial.ts';

const BLOCK_ROWS = 10_000;

/** The parts of a file too large for memory: a head, a block some number of times, and a tail. */
function repeated(head: string, block: string, count: number, tail = ''): Buffer[] {
  return [Buffer.from(head), ...Array<Buffer>(count).fill(Buffer.from(block)), Buffer.from(tail)];
}

/** Runs steps between GetFile and PutFile, and compares every byte of the one file that they write. */
function run(folder: string, input: Buffer[], steps: object[], expected: Buffer[], resources: object[] = []): Usage {
  mkdirSync(join(folder, 'in'));
  for (const part of input) writeFileSync(join(folder, 'in', 'data'), part, { flag: 'a' });
  const pipeline = {
    version: 1,
    name: 'scale',
    resources,
    source: { GetFile: { 'Input Directory': 'in' } },
    processors: steps,
    sink: { PutFile: { Directory: 'out' } },
  };
  writeFileSync(join(folder, 'flow.yaml'), JSON.stringify(pipeline));
  const usage = headrace(folder, 'run', 'flow.yaml');

  const names = readdirSync(join(folder, 'out'));
  assert.equal(names.length, 1);
  const output = openSync(join(folder, 'out', names[0]!), 'r');
  const buffer = Buffer.alloc(Math.max(...expected.map(({ length }) => length)));
  for (const [index, part] of expected.entries()) {
    const found = buffer.subarray(0, readSync(output, buffer, { length: part.length }));
    assert(found.equals(part), `The output differs in block ${index}`);
  }
  assert.equal(readSync(output, buffer), 0, 'The output is too long');
  closeSync(output);
  return usage;
}

export const convertCsv: Trial = (folder, bytes) => {
  const [header, rows] = ordersCsv(BLOCK_ROWS, 1).split(/(?<=^.*\n)/) as [string, string];
  const records = ordersJson(BLOCK_ROWS, 1).trimEnd().replaceAll('\n', ',');
  const count = Math.ceil(bytes / Buffer.byteLength(rows));
  return run(
    folder,
    repeated(header, rows, count),
    [{ ConvertRecord: { 'Record Reader': 'csv', 'Record Writer': 'json' } }],
    repeated('[', `${records},`, count - 1, `${records}]`),
    [
      { name: 'csv', CSVReader: {} },
      { name: 'json', JsonRecordSetWriter: {} },
    ],
  );
};

export const splitAndMerge: Trial = (folder, lines) => {
  const file = repeated('', accessLog(BLOCK_ROWS, 1), Math.ceil(lines / BLOCK_ROWS), 'the last line');
  const merge = { 'Merge Strategy': 'Defragment', 'Delimiter Strategy': 'Text', Demarcator: '\n' };
  const steps = [
    { SplitText: { 'Line Split Count': 1 }, routes: { splits: 'next', original: 'drop' } },
    { MergeContent: merge, routes: { merged: 'next', original: 'drop' } },
  ];
  return run(folder, file, steps, file);
};
