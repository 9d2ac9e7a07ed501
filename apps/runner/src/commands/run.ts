import { listenerProblems } from '@headrace/engine';
import { ConfigurationError, isError } from '@headrace/sdk';
import { prepareFlow } from 'headrace';
import { defineCommand, expectArguments } from '../command.ts';
import { execute, outputFlags } from '../execute.ts';
import { flowFlags, loadOptionsFrom } from '../flow-flags.ts';
import { enqueueInputs, inputFlags } from '../inputs.ts';
import { outputWriter } from '../outputs.ts';

export default defineCommand({
  summary: 'Runs a flow until the data that is there now has gone through it.',
  usage: 'FLOW [options]',
  flags: {
    continuous: { help: 'Keeps running, each source on its schedule, until it is stopped.' },
    ...inputFlags,
    ...outputFlags,
    ...flowFlags,
  },
  async run(flags, positionals) {
    const [flow] = expectArguments(positionals, 'FLOW');
    const { continuous } = flags;
    const prepared = await prepareFlow(flow, loadOptionsFrom(flags));
    const listeners = continuous ? [] : listenerProblems(prepared.plan);
    if (listeners.length > 0) throw new ConfigurationError([...prepared.plan.problems.filter(isError), ...listeners]);
    await execute(prepared, { continuous }, async (dataflow, interruptions) => {
      await enqueueInputs(dataflow, flags);
      await dataflow.run({ ...interruptions, onOutput: outputWriter(flags.output ?? '-', flags.json) });
    });
  },
});
