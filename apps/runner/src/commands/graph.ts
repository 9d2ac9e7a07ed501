import { extname } from 'node:path';
import { UsageError } from '@headrace/engine';
import { flowToDot, flowToMermaid, flowToSvg } from '@headrace/flow/graph';
import { openFlow } from 'headrace';
import { defineCommand, expectArguments } from '../command.ts';
import { readingFlags, readingOptionsFrom } from '../flow-flags.ts';
import { outputFlag, printTo } from '../terminal.ts';

const WRITERS = new Map([
  ['svg', flowToSvg],
  ['mermaid', flowToMermaid],
  ['dot', flowToDot],
] as [string, (...args: Parameters<typeof flowToSvg>) => string | Promise<string>][]);
const EXTENSIONS: Readonly<Record<string, string>> = { mmd: 'mermaid', gv: 'dot' };

export default defineCommand({
  summary: 'Draws a flow as SVG, Mermaid or DOT.',
  usage: 'FLOW [options]',
  flags: {
    format: { value: 'svg|mermaid|dot', help: "By default that of the output file's extension, or svg." },
    output: outputFlag,
    direction: { value: 'down|right', help: 'The way that data goes (down).' },
    depth: { value: 'N', help: 'Draws groups below this level as one box each.' },
    'no-services': { help: 'Leaves out the controller services.' },
    ...readingFlags,
  },
  async run(flags, positionals) {
    const [file] = expectArguments(positionals, 'FLOW');
    const { output = '-', direction = 'down', depth } = flags;
    const extension = extname(output).slice(1).toLowerCase();
    const format = flags.format ?? EXTENSIONS[extension] ?? (extension || 'svg');
    const write = WRITERS.get(format);
    if (!write) throw new UsageError(`There is no format "${format}". Say --format svg, mermaid or dot.`);
    if (direction !== 'down' && direction !== 'right')
      throw new UsageError('Say --direction down or --direction right.');
    if (depth !== undefined && !/^\d+$/.test(depth))
      throw new UsageError(`--depth cannot be "${depth}": expected 0 or more.`);
    const flow = await openFlow(file, readingOptionsFrom(flags));
    const text = await write(flow, { direction, depth: Number(depth ?? Infinity), services: !flags['no-services'] });
    await printTo(output, text);
  },
});
