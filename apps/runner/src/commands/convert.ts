import { extname } from 'node:path';
import { UsageError } from '@headrace/engine';
import { convertFlow } from 'headrace/convert';
import { defineCommand, expectArguments } from '../command.ts';
import { readingFlags, readingOptionsFrom } from '../flow-flags.ts';
import { outputFlag, printTo, tell } from '../terminal.ts';

export default defineCommand({
  summary: 'Prints a flow as a YAML pipeline, or as JSON that NiFi imports.',
  usage: 'FLOW [options]',
  flags: {
    to: { value: 'yaml|json', help: "By default that of the output file's extension." },
    output: outputFlag,
    'with-secrets': { help: 'Writes sensitive values in clear text, in place of leaving them out.' },
    ...readingFlags,
  },
  async run(flags, positionals) {
    const [flow] = expectArguments(positionals, 'FLOW');
    const { output = '-', 'with-secrets': withSecrets } = flags;
    const to = flags.to ?? extname(output).slice(1).toLowerCase().replace('yml', 'yaml');
    if (to !== 'yaml' && to !== 'json') throw new UsageError('Say --to yaml or --to json.');
    const { text, notes } = await convertFlow(flow, to, { ...readingOptionsFrom(flags), withSecrets });
    await printTo(output, text);
    for (const note of notes) tell(`note: ${note}`);
  },
});
