// Validates flows, without running them, and prints the share for which Headrace has all that they need.
//   pnpm script bench/compatibility.ts FOLDER...
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isError, validateFlow, type Problem } from 'headrace';

const FLOW_FILE = /\.(json|xml|snapshot|gz)$/;
/** With any other code, the flow lacks something of its own, such as a parameter, a key store or a connection. */
const GAPS = ['unreadable-flow', 'unknown-type', 'unknown-property', 'unsupported-value'];

const isGap = (problem: Problem): boolean => isError(problem) && GAPS.includes(problem.code);

const MEASURES: Record<string, (problems: readonly Problem[]) => boolean> = {
  Loads: (problems) => problems.every(({ code }) => code !== 'unreadable-flow'),
  'Has every type that it runs': (problems) =>
    !problems.some((problem) => isGap(problem) && ['unreadable-flow', 'unknown-type'].includes(problem.code)),
  'Has every type and setting that it runs': (problems) => !problems.some(isGap),
  'Is valid as it stands': (problems) => !problems.some(isError),
};

/** The same for one gap in different flows. */
function nameOf({ code, message }: Problem): string {
  const type = code === 'unknown-type' && /(?:of type |^(?!There ))([\w.$]*\w)/.exec(message)?.[1];
  return type || message.replace(/ cannot be ".*"(?=: )/s, '').slice(0, 120);
}

for (const folder of process.argv.slice(2)) {
  const reports: (readonly Problem[])[] = [];
  for (const name of readdirSync(folder).filter((name) => FLOW_FILE.test(name)))
    reports.push(await validateFlow(join(folder, name), { environment: {} }));

  console.log(`\n${basename(folder)}: ${reports.length} flows`);
  for (const [measure, holds] of Object.entries(MEASURES)) {
    const count = reports.filter(holds).length;
    console.log(`  ${measure}: ${count} (${Math.round((100 * count) / reports.length)}%)`);
  }
  const flowsByGap = new Map<string, number>();
  for (const problems of reports) {
    for (const gap of new Set(problems.filter(isGap).map(nameOf))) flowsByGap.set(gap, (flowsByGap.get(gap) ?? 0) + 1);
  }
  console.log('  Gaps, with the number of flows:');
  for (const [gap, count] of [...flowsByGap].sort((a, b) => b[1] - a[1])) console.log(`    ${count}\t${gap}`);
}
