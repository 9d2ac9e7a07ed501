import { fileStateStore, storedState, UsageError, type StateRecord } from '@headrace/engine';
import { didYouMean, redact } from '@headrace/sdk';
import { defineCommand } from '../command.ts';
import { flowFlags } from '../flow-flags.ts';
import { storedFor, workDirectoryFrom } from '../stored.ts';
import { plural, print, printJson, table, tell } from '../terminal.ts';

export default defineCommand({
  summary: 'Shows or clears what components remember between runs.',
  usage: 'show|clear [FLOW] [options]',
  flags: {
    component: { value: 'NAME', help: 'Only the component with this name or identifier.' },
    json: { help: 'Prints the state as JSON.' },
    ...flowFlags,
  },
  async run(flags, [action, file]) {
    if (action !== 'show' && action !== 'clear') throw new UsageError('Say `state show` or `state clear`.');
    const directory = workDirectoryFrom(flags);
    const flows = await storedFor(storedState(directory), file, flags);
    const isChosen = ({ name, component }: StateRecord): boolean =>
      [undefined, name, component].includes(flags.component);
    const all = flows.flatMap(({ flow, records }) => records.map((record) => ({ flow, ...record })));
    const chosen = all.filter(isChosen);
    if (flags.component !== undefined && chosen.length === 0) {
      throw new UsageError(
        `"${flags.component}" has no state.${didYouMean(
          flags.component,
          all.map(({ name }) => name),
        )}`,
      );
    }

    if (action === 'clear') {
      for (const { flow } of flows) await clear(directory, flow, isChosen);
      return tell(`Cleared the state of ${plural(chosen.length, 'component')} in ${directory}.`);
    }
    if (flags.json) return printJson(chosen);
    if (chosen.length === 0) return tell(`There is no state in ${directory}.`);
    for (const { flow, name, scope, values } of chosen) {
      const rows = Object.entries(values).map(([key, value]) => [`  ${key}`, value]);
      await print(redact(`${flow} / ${name}${scope && ` (${scope})`}\n${table(rows)}`));
    }
  },
});

async function clear(directory: string, flow: string, isChosen: (record: StateRecord) => boolean): Promise<void> {
  const store = fileStateStore(directory, flow);
  try {
    const records = await store.open();
    await store.write(records.filter(isChosen).map((record) => ({ ...record, values: {} })));
  } finally {
    await store.close();
  }
}
