import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { UsageError } from '@headrace/engine';
import {
  filesOfTests,
  flowTests,
  formatCoverage,
  formatOutcome,
  mergeCoverage,
  outcomeOf,
  painter,
  percentCovered,
  printable,
  summarizeOutcomes,
  toJUnit,
  type Outcome,
} from '@headrace/testing/flow-tests';
import { hasColor } from '../color.ts';
import { defineCommand, parsePairs } from '../command.ts';
import { flowFlags } from '../flow-flags.ts';
import { print } from '../terminal.ts';

export default defineCommand({
  summary: 'Runs the tests in *.test.yaml files, with all that touches the outside mocked.',
  usage: '[FILE|FOLDER]... [options]',
  flags: {
    name: { short: 't', value: 'TEXT', help: 'Runs only the tests whose names hold this.' },
    update: { short: 'u', help: 'Writes snapshots, in place of comparing with them.' },
    coverage: { help: 'Lists the processors and relationships that no test reached.' },
    'min-coverage': { value: 'PERCENT', help: 'Fails if the tests cover less of a flow.' },
    junit: { value: 'FILE', help: 'Also writes the results as JUnit XML.' },
    watch: { help: 'Runs again whenever a test, its flow or its data changes.' },
    parameter: { short: 'p', value: 'NAME=VALUE', multiple: true, help: 'Sets a parameter in every test.' },
    extensions: flowFlags.extensions,
  },
  async run(flags, positionals) {
    const paths = positionals.length > 0 ? positionals : ['.'];
    if (flags.watch) return (await import('../watch.ts')).watch(() => filesOfTests(paths));
    const { name = '', update, junit, 'min-coverage': minimum } = flags;
    if (minimum !== undefined && !/^(100|\d\d?)$/.test(minimum))
      throw new UsageError(`--min-coverage cannot be "${minimum}": expected 0 to 100.`);
    // Formatted dates must not depend on whose machine runs the tests.
    process.env.TZ ??= 'UTC';
    const options = { update, parameters: parsePairs(flags.parameter, '-p'), extensionDirectories: flags.extensions };
    const tests = flowTests(paths, options).filter((test) => test.name.toLowerCase().includes(name.toLowerCase()));
    if (tests.length === 0) throw new UsageError(`No test has "${name}" in its name.`);

    const paint = painter(hasColor(process.stdout));
    const outcomes: Outcome[] = [];
    for (const test of tests) {
      if (test.file !== outcomes.at(-1)?.test.file) await print(`${paint('bold', test.file)}\n`);
      outcomes.push(await outcomeOf(test));
      await print(formatOutcome(outcomes.at(-1)!, paint));
    }
    const coverage = mergeCoverage(outcomes.flatMap((outcome) => outcome.coverage ?? []));
    const thin = coverage.filter((flow) => percentCovered(flow) < Number(minimum ?? 0));
    for (const flow of flags.coverage ? coverage : thin) await print(`\n${printable(formatCoverage(flow))}\n`);
    if (thin.length > 0)
      await print(paint('red', `\nCoverage is below ${minimum}% for ${thin.map(({ flow }) => flow).join(', ')}.\n`));
    await print(`\n${summarizeOutcomes(outcomes, paint)}`);
    if (junit !== undefined) {
      mkdirSync(dirname(junit), { recursive: true });
      writeFileSync(junit, toJUnit(outcomes));
    }
    return thin.length > 0 || outcomes.some(({ problem }) => problem) ? 1 : 0;
  },
});
