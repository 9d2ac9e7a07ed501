import { UsageError } from '@headrace/engine';
import { prepareFlow } from 'headrace';
import { defineCommand, expectArguments } from '../command.ts';
import { checkRunnable, execute, outputFlags, type Work } from '../execute.ts';
import { flowFlags, loadOptionsFrom } from '../flow-flags.ts';
import { enqueueInputs, inputFlags } from '../inputs.ts';
import { operationFlags, operationFrom } from '../operation-flags.ts';
import { outputWriter } from '../outputs.ts';

/** Each flag, and those that it does not go with. */
const CONFLICTS = {
  'dry-run': ['continuous', 'workers', 'concurrency', 'dead-letter', 'metrics-port'],
  trace: ['workers', 'concurrency'],
  'trace-html': ['workers', 'concurrency'],
} as const;

export default defineCommand({
  summary: 'Runs a flow until the data that is there now has gone through it.',
  usage: 'FLOW [options]',
  flags: {
    continuous: { help: 'Keeps running, each source on its schedule, until it is stopped.' },
    'dry-run': { help: 'Reads the real sources, but writes nowhere and acknowledges nothing.' },
    allow: { value: 'NAME', multiple: true, help: 'A script, command or HTTP call that a dry run may make.' },
    trace: { help: "Prints each FlowFile's way, with what each step changed." },
    'trace-html': { value: 'FILE', help: "Writes that as a page, with the flow's diagram." },
    'trace-limit': { value: 'N', help: 'Follows this many new FlowFiles from each processor (10; for a page, 100).' },
    watch: { help: 'Runs again whenever the flow, its configuration or an input changes.' },
    ...inputFlags,
    ...outputFlags,
    ...operationFlags,
    ...flowFlags,
  },
  async run(flags, positionals) {
    const [flow] = expectArguments(positionals, 'FLOW');
    const { continuous, output = '-', 'dry-run': isDryRun, trace: inTerminal, 'trace-html': htmlFile } = flags;
    for (const [flag, others] of Object.entries(CONFLICTS)) {
      const other = flags[flag as keyof typeof CONFLICTS] && others.find((name) => flags[name]);
      if (other) throw new UsageError(`--${flag} does not go with --${other}.`);
    }
    if (isDryRun && output !== '-' && output !== 'none')
      throw new UsageError('A dry run writes no files. Leave out --output.');
    if (!isDryRun && flags.allow.length > 0) throw new UsageError('--allow needs --dry-run.');
    if (flags.watch) {
      const inputs = flags.input.flatMap((input) => [input, input.slice(input.indexOf('=') + 1)]);
      if (inputs.includes('-')) throw new UsageError('--watch cannot read stdin again. Give --input a file.');
      const files = [flow, flags.config, flags.configSecure, flags['engine-config'], ...flags.services, ...inputs];
      return (await import('../watch.ts')).watch(() => files.filter((file) => file !== undefined));
    }

    const plain = { ...operationFrom(flags), continuous };
    const prepared = await prepareFlow(flow, loadOptionsFrom(flags));
    if (!isDryRun) checkRunnable(prepared, plain, output);
    const drain: Work = async (dataflow, interruptions) => {
      await enqueueInputs(dataflow, flags);
      await dataflow.run({ ...interruptions, onOutput: outputWriter(output, flags.json) });
    };
    const [hooks, work] =
      inTerminal || htmlFile !== undefined
        ? (await import('../tracing.ts')).traced({ inTerminal, htmlFile, limit: flags['trace-limit'], isDryRun }, drain)
        : [{}, drain];
    const operation = { ...plain, ...hooks };
    if (isDryRun) await (await import('../dry-run.ts')).executeDry(prepared, operation, flags.allow, work);
    else await execute(prepared, operation, work);
  },
});
