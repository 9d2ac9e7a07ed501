import { parkedBatches, parkingDirectory, UsageError, type ParkedBatch } from '@headrace/engine';
import { formatDataSize } from '@headrace/sdk';
import { prepareFlow } from 'headrace';
import { defineCommand, expectArguments } from '../command.ts';
import { execute, outputFlags } from '../execute.ts';
import { flowFlags, loadOptionsFrom } from '../flow-flags.ts';
import { stateUrlFrom, storeFlags } from '../operation-flags.ts';
import { outputWriter } from '../outputs.ts';
import { storedFor, workDirectoryFrom } from '../stored.ts';
import { print, printJson, table, tell } from '../terminal.ts';

export default defineCommand({
  summary: 'Lists data that had nowhere to go, or sends it through a mended flow.',
  usage: 'list [FLOW] | replay FLOW [options]',
  flags: {
    ...outputFlags,
    output: { ...outputFlags.output, help: 'With list, copies the parked data there. With replay, as for run.' },
    ...storeFlags,
    'dead-letter': { value: 'DIR', help: 'Takes the dead letters in DIR, and not what is parked.' },
    ...flowFlags,
  },
  async run(flags, [action, ...rest]) {
    if (action === 'replay') {
      const [flow] = expectArguments(rest, 'FLOW');
      const onOutput = outputWriter(flags.output ?? '-', flags.json);
      const prepared = await prepareFlow(flow, loadOptionsFrom(flags));
      return execute(prepared, { stateUrl: stateUrlFrom(flags) }, (dataflow, interruptions) =>
        dataflow.replayParked({ ...interruptions, onOutput, directory: flags['dead-letter'] }),
      );
    }
    if (action !== 'list') throw new UsageError('Say `parked list` or `parked replay FLOW`.');
    const directory = flags['dead-letter'] ?? parkingDirectory(workDirectoryFrom(flags));
    const batches = await storedFor(parkedBatches(directory), rest[0], flags);
    if (flags.output !== undefined) return copy(batches, flags.output, flags.json);

    const items = batches.flatMap(({ flow, parkedAt, path, read }) =>
      Array.from(read(), ({ component, reason, flowFile: { attributes, size } }) => ({
        flow,
        parkedAt,
        component,
        reason,
        size,
        attributes,
        path,
      })),
    );
    if (flags.json) return printJson(items);
    if (items.length === 0) return tell(`Nothing is parked in ${directory}.`);
    const rows = items.map(({ parkedAt, flow, component, attributes, size, reason }) => [
      parkedAt,
      `${flow} / ${component}`,
      attributes.filename ?? '',
      formatDataSize(size),
      reason,
    ]);
    return print(table([['Parked', 'At', 'Filename', 'Size', 'Reason'], ...rows]));
  },
});

async function copy(batches: readonly ParkedBatch[], target: string, asJson: boolean): Promise<void> {
  const write = outputWriter(target, asJson);
  for (const batch of batches)
    for (const { component, flowFile } of batch.read()) await write([{ port: component, flowFile }]);
}
