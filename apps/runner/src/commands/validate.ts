import { UsageError } from '@headrace/engine';
import { ConfigurationError, formatProblem, isError } from '@headrace/sdk';
import { hazardsOf } from '@headrace/testing/hazards';
import { prepareFlow, type LoadOptions } from 'headrace';
import { defineCommand } from '../command.ts';
import { flowFiles, roughText } from '../flow-files.ts';
import { flowFlags, loadOptionsFrom } from '../flow-flags.ts';
import { summarizeReadiness, type CheckedFlow } from '../readiness.ts';
import { plural, print, printJson, tell } from '../terminal.ts';

export default defineCommand({
  summary: 'Reports every problem and hazard of flows, without running them.',
  usage: 'FLOW|FOLDER... [options]',
  flags: {
    json: { help: 'Prints the problems as JSON.' },
    strict: { help: 'Fails for a hazard too.' },
    ...flowFlags,
  },
  async run(flags, paths) {
    if (paths.length === 0) throw new UsageError('FLOW is missing.');
    const files = flowFiles(paths);
    const flows: CheckedFlow[] = [];
    for (const file of files) flows.push(await check(file, loadOptionsFrom(flags)));
    const problems = flows.flatMap((flow, index) =>
      flow.problems.map((problem) => ({ ...problem, file: problem.file ?? files[index] })),
    );
    const errors = problems.filter(isError).length;
    if (flags.json) await printJson(problems.map((problem) => ({ ...problem, component: problem.component ?? null })));
    else await print(problems.map((problem) => `${formatProblem(problem)}\n`).join(''));
    tell(
      `${plural(files.length, 'flow')}: ${plural(errors, 'error')}, ${plural(problems.length - errors, 'warning')}.`,
    );
    if (flows.length > 1) tell(summarizeReadiness(flows).trimEnd());
    return errors > 0 || (flags.strict && problems.some(({ code }) => code === 'hazard')) ? 2 : 0;
  },
});

async function check(file: string, options: LoadOptions): Promise<CheckedFlow> {
  try {
    const { plan } = await prepareFlow(file, { ...options, withoutSecrets: true });
    const failing = new Set(
      plan.problems
        .filter((problem) => isError(problem) && problem.code === 'unknown-type')
        .map(({ component }) => component),
    );
    const missingTypes = [...plan.processors, ...plan.services]
      .filter(({ label, definition }) => !definition && failing.has(label))
      .map(({ spec }) => spec.type);
    return { problems: [...plan.problems, ...hazardsOf(plan, roughText(file))], missingTypes };
  } catch (error) {
    if (error instanceof ConfigurationError) return { problems: error.problems, missingTypes: [] };
    throw error;
  }
}
