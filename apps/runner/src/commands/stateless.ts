import { join } from 'node:path';
import { deliverAndAcknowledge, UsageError } from '@headrace/engine';
import { prepareFlow } from 'headrace';
import { defineCommand } from '../command.ts';
import { checkRunnable, execute, outputFlags } from '../execute.ts';
import { flowFlags, ifPresent, loadOptionsFrom } from '../flow-flags.ts';
import { operationFlags, operationFrom } from '../operation-flags.ts';
import { outputWriter } from '../outputs.ts';
import { tell } from '../terminal.ts';

const DEFAULT_ENGINE_FILE = './conf/stateless.properties';
const DEFAULT_FLOW_FILE = './conf/env-flow-config.properties';

export default defineCommand({
  summary:
    "Takes NiFi Stateless's arguments and properties files, and triggers the flow once. The name may be left out.",
  usage: '[-c] -e ENGINE.properties -f FLOW.properties [options]',
  flags: {
    continuous: { short: 'c', help: 'Keeps running, each source on its schedule, until it is stopped.' },
    'flow-config': { short: 'f', value: 'FILE', help: "NiFi Stateless's dataflow properties file." },
    ...outputFlags,
    ...operationFlags,
    ...flowFlags,
    // In NiFi's form, -c is --continuous.
    config: { ...flowFlags.config, short: undefined },
  },
  async run(flags, positionals) {
    const { env } = process;
    const files = [...positionals];
    // Without their flags, the two files stand in this order; one alone is the dataflow file.
    const namedFlow = flags['flow-config'] ?? files.pop();
    const engineConfig =
      flags['engine-config'] ?? files.pop() ?? env.NIFI_STATELESS_ENGINE_CONFIG_FILE ?? ifPresent(DEFAULT_ENGINE_FILE);
    const dataflowFile = namedFlow ?? env.NIFI_STATELESS_FLOW_CONFIG_FILE ?? ifPresent(DEFAULT_FLOW_FILE);
    if (files.length > 0)
      throw new UsageError(
        'There are more arguments than an engine file and a dataflow file. Quote values that hold spaces.',
      );
    if (!dataflowFile)
      throw new UsageError('No flow is given. Use `headrace run FLOW`, or name a dataflow properties file with -f.');
    if (/\.(json|xml|gz|ya?ml|[jt]s|snapshot)$/i.test(dataflowFile)) {
      throw new UsageError(
        `${dataflowFile} is a flow, not a dataflow properties file. Use: headrace run ${dataflowFile}`,
      );
    }
    const continuous = flags.continuous || env.NIFI_STATELESS_CONTINUOUS?.toLowerCase() === 'true';
    const operation = { ...operationFrom(flags), continuous, skipDeliveredOutput: flags.output === undefined };
    if (!continuous && (operation.concurrency ?? operation.workers ?? operation.deadLetter))
      throw new UsageError(
        '--concurrency, --workers and --dead-letter need more than one trigger. Add -c, or use `headrace run`.',
      );

    const prepared = await prepareFlow({ dataflowFile }, { ...loadOptionsFrom(flags), engineConfig });
    checkRunnable(prepared, operation, flags.output ?? 'output');
    await execute(prepared, operation, async (dataflow, interruptions) => {
      const onOutput = outputWriter(flags.output ?? join(dataflow.workDirectory, 'output'), flags.json);
      if (continuous) return dataflow.run({ ...interruptions, onOutput });
      await deliverAndAcknowledge(await dataflow.trigger(interruptions), onOutput);
      for (const source of await dataflow.sourcesWithMore()) {
        tell(`More data remains at ${source}. To take it all, use -c, or: headrace run ${dataflowFile}`);
      }
    });
  },
});
