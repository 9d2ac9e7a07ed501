import { writeFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { isCodeReference, referredTo } from '@headrace/bundle-pipeline/elements';
import { makeGroup, type Flow, type Group } from '@headrace/flow';
import { formatDiff, overlayDiff } from '@headrace/flow/diff';
import { ConfigurationError } from '@headrace/sdk';
import { openFlow, type LoadOptions } from 'headrace';
import { compareFlows } from 'headrace/convert';
import { hasColor } from '../color.ts';
import { defineCommand, expectArguments } from '../command.ts';
import { readingFlags, readingOptionsFrom } from '../flow-flags.ts';
import { print, printJson, tell } from '../terminal.ts';

/** Git's name, on every system, for the side of a change on which a file does not exist. */
const ABSENT = '/dev/null';

export default defineCommand({
  summary: 'Compares two flows by meaning, whatever their formats and layouts. It is also a git diff driver.',
  usage: 'BEFORE AFTER [options]',
  flags: {
    json: { help: 'Prints the changes as JSON.' },
    svg: { value: 'FILE', help: "Also draws the changes on the flow's diagram." },
    ...readingFlags,
  },
  async run(flags, positionals) {
    const options = readingOptionsFrom(flags);
    if (process.env.GIT_DIFF_PATH_COUNTER !== undefined && positionals.length !== 2)
      return forGit(positionals, options);
    const [before, after] = await openBoth(expectArguments(positionals, 'BEFORE', 'AFTER'), options);
    const diff = await compareFlows(before, after, options);
    if (flags.svg !== undefined) {
      const { flow, marks } = overlayDiff(before, after, diff);
      writeFileSync(flags.svg, await (await import('@headrace/flow/graph')).flowToSvg(flow, { marks }));
    }
    if (flags.json) await printJson(diff.changes);
    else if (diff.changes.length === 0) tell('No differences.');
    else await print(formatDiff(diff, { color: hasColor(process.stdout) }));
    return diff.changes.length > 0 ? 1 : 0;
  },
});

async function openBoth(files: readonly string[], options: LoadOptions): Promise<[Flow, Flow]> {
  const flows: (Flow | undefined)[] = [];
  for (const file of files) flows.push(file === ABSENT ? undefined : withCodeAsText(await openFlow(file, options)));
  const { name = '' } = flows.find(Boolean) ?? {};
  const empty: Flow = { name, root: makeGroup({ id: 'root', name }), parameterContexts: [] };
  return [flows[0] ?? empty, flows[1] ?? empty];
}

/** A pipeline in code refers to its functions and collections by numbers, which differ each time that it is loaded. */
function withCodeAsText(flow: Flow): Flow {
  const textOf = (code: object): string =>
    typeof code === 'function'
      ? String(code)
      : inspect(code, { depth: null, maxArrayLength: null, maxStringLength: null });
  const rewrite = (group: Group): Group => ({
    ...group,
    groups: group.groups.map(rewrite),
    processors: group.processors.map((processor) => {
      const coded = Object.entries(processor.properties).flatMap(([name, value]) =>
        typeof value === 'string' && isCodeReference(value) ? [[name, textOf(referredTo(value))] as const] : [],
      );
      return { ...processor, properties: { ...processor.properties, ...Object.fromEntries(coded) } };
    }),
  });
  return { ...flow, root: rewrite(flow.root) };
}

/** Git gives the path, then a file, hash and mode for each side, then any new path. It stops at a status other than 0. */
async function forGit(
  [path, earlier, , , later, , , newPath = path]: readonly string[],
  options: LoadOptions,
): Promise<void> {
  await print(`headrace diff a/${path} b/${newPath}\n`);
  if (earlier === undefined || later === undefined) return print('It is not merged yet.\n\n');
  // Looking at someone's change must not run it.
  if ([earlier, later].some((file) => /\.[cm]?[jt]s$/i.test(file)))
    return print('It is code. See it with --no-ext-diff.\n\n');
  try {
    const diff = await compareFlows(...(await openBoth([earlier, later], options)), options);
    const color = hasColor(process.stdout) || process.env.GIT_PAGER_IN_USE === 'true';
    await print(`${formatDiff(diff, { color }) || 'Only the layout or the spelling has changed.\n'}\n`);
  } catch (error) {
    if (!(error instanceof ConfigurationError)) throw error;
    await print(`${error.message}\nIt does not read as a flow. See it with --no-ext-diff.\n\n`);
  }
}
