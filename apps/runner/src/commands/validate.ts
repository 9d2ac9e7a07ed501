import { UsageError } from '@headrace/engine';
import { formatProblem, isError, type Problem } from '@headrace/sdk';
import { validateFlow } from 'headrace';
import { defineCommand } from '../command.ts';
import { flowFlags, loadOptionsFrom } from '../flow-flags.ts';
import { plural, print, printJson, tell } from '../terminal.ts';

export default defineCommand({
  summary: 'Reports every problem of flows, without running them.',
  usage: 'FLOW... [options]',
  flags: { json: { help: 'Prints the problems as JSON.' }, ...flowFlags },
  async run(flags, files) {
    if (files.length === 0) throw new UsageError('FLOW is missing.');
    const problems: Problem[] = [];
    for (const file of files) {
      for (const problem of await validateFlow(file, loadOptionsFrom(flags)))
        problems.push({ ...problem, file: problem.file ?? file });
    }
    const errors = problems.filter(isError).length;
    if (flags.json) await printJson(problems.map((problem) => ({ ...problem, component: problem.component ?? null })));
    else await print(problems.map((problem) => `${formatProblem(problem)}\n`).join(''));
    tell(
      `${plural(files.length, 'flow')}: ${plural(errors, 'error')}, ${plural(problems.length - errors, 'warning')}.`,
    );
    return errors > 0 ? 2 : 0;
  },
});
