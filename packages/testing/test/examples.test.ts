import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { filesUnder, outcomeOf } from '../src/flow-tests/index.ts';
import { readSuite } from '../src/flow-tests/read-suite.ts';
import { flowTests } from '../src/index.ts';
import { folderWith } from './kit.ts';

const EXAMPLES = join(import.meta.dirname, '../../../examples');

for (const { file, name, run } of flowTests(EXAMPLES))
  test(`${relative(EXAMPLES, file)}: ${name}`, async () => void (await run()));

/** Each leaves the flow valid, and makes it wrong. */
const BREAKS = [
  ['orders/flow.json', 'total:ge(', 'total:gt('],
  ['masking/flow.json', '<fName>', '<name>'],
  ['bundle/flow.json', '"19"', '"16"'],
  ['jms-to-kafka/flow.json', '#{Kafka Topic}', '#{JMS Queue}'],
  ['pipelines/hello.yaml', 'Hello, ', 'Hallo, '],
  ['pipelines/branches.yaml', 'total:ge(', 'total:gt('],
  ['pipelines/dead-letters.ts', 'countWindow(3)', 'countWindow(2)'],
  ['pipelines/http.ts', "'/process'", "'/proces'"],
];

test('every example has a break, and so a test', () => {
  const flows = filesUnder(EXAMPLES)
    .map((file) => relative(EXAMPLES, file))
    .filter((file) => /^[^/]+\/flow\.json$|^pipelines\/[^/]+(?<!-config)\.(ts|yaml)$/.test(file));
  expect(BREAKS.map(([file]) => file).sort()).toEqual(flows.sort());
});

test.each(BREAKS)('a broken copy of %s fails its test', async (file, right, wrong) => {
  const path = folderWith();
  cpSync(EXAMPLES, path(), { recursive: true, filter: (source) => !source.endsWith('node_modules') });
  writeFileSync(path(file), readFileSync(path(file), 'utf8').replace(right, wrong));
  const own = filesUnder(path(file.split('/')[0]))
    .filter((each) => each.endsWith('.test.yaml'))
    .flatMap((each) => flowTests(each).filter((_, index) => readSuite(each).tests[index].flow === path(file)));
  const outcomes = await Promise.all(own.map(outcomeOf));
  expect(outcomes.map(({ problem }) => problem?.kind)).toContain('failure');
});
