import { prepareFlow } from 'headrace';
import { defineCommand, expectArguments } from '../command.ts';
import { checkRunnable, execute, outputFlags } from '../execute.ts';
import { flowFlags, loadOptionsFrom } from '../flow-flags.ts';
import { enqueueInputs, inputFlags } from '../inputs.ts';
import { operationFlags, operationFrom } from '../operation-flags.ts';
import { outputWriter } from '../outputs.ts';

export default defineCommand({
  summary: 'Runs a flow until the data that is there now has gone through it.',
  usage: 'FLOW [options]',
  flags: {
    continuous: { help: 'Keeps running, each source on its schedule, until it is stopped.' },
    ...inputFlags,
    ...outputFlags,
    ...operationFlags,
    ...flowFlags,
  },
  async run(flags, positionals) {
    const [flow] = expectArguments(positionals, 'FLOW');
    const { continuous, output = '-' } = flags;
    const operation = { ...operationFrom(flags), continuous };
    const prepared = await prepareFlow(flow, loadOptionsFrom(flags));
    checkRunnable(prepared, operation, output);
    await execute(prepared, operation, async (dataflow, interruptions) => {
      await enqueueInputs(dataflow, flags);
      await dataflow.run({ ...interruptions, onOutput: outputWriter(output, flags.json) });
    });
  },
});
