import { UsageError } from '@headrace/engine';
import { convertFlow } from 'headrace/convert';
import { defineCommand, expectArguments } from '../command.ts';
import { readingFlags, readingOptionsFrom } from '../flow-flags.ts';
import { print, tell } from '../terminal.ts';

export default defineCommand({
  summary: 'Prints a flow as a YAML pipeline, or as JSON that NiFi imports.',
  usage: 'FLOW --to yaml|json [options]',
  flags: {
    to: { value: 'yaml|json', help: 'The format to print.' },
    'with-secrets': { help: 'Writes sensitive values in clear text, in place of leaving them out.' },
    ...readingFlags,
  },
  async run(flags, positionals) {
    const [flow] = expectArguments(positionals, 'FLOW');
    const { to, 'with-secrets': withSecrets } = flags;
    if (to !== 'yaml' && to !== 'json') throw new UsageError('Say --to yaml or --to json.');
    const { text, notes } = await convertFlow(flow, to, { ...readingOptionsFrom(flags), withSecrets });
    await print(text);
    for (const note of notes) tell(`note: ${note}`);
  },
});
