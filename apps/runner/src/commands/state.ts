import {
  fileStateStore,
  storedState,
  UsageError,
  type StateRecord,
  type StateStore,
  type StoredState,
} from '@headrace/engine';
import { didYouMean, redact } from '@headrace/sdk';
import { defineCommand } from '../command.ts';
import { flowFlags } from '../flow-flags.ts';
import { stateUrlFrom, storeFlags } from '../operation-flags.ts';
import { storedFor, workDirectoryFrom } from '../stored.ts';
import { plural, print, printJson, table, tell } from '../terminal.ts';

export default defineCommand({
  summary: 'Shows or clears what components remember between runs.',
  usage: 'show|clear [FLOW] [options]',
  flags: {
    component: { value: 'NAME', help: 'Only the component with this name or identifier.' },
    json: { help: 'Prints the state as JSON.' },
    'state-store': storeFlags['state-store'],
    ...flowFlags,
  },
  async run(flags, [action, file]) {
    if (action !== 'show' && action !== 'clear') throw new UsageError('Say `state show` or `state clear`.');
    const url = stateUrlFrom(flags);
    const place = url ? await inPostgres(url) : inDirectory(workDirectoryFrom(flags));
    const flows = await storedFor(place.flows, file, flags);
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
      for (const { flow } of flows) await clear(place.storeOf(flow), isChosen);
      return tell(`Cleared the state of ${plural(chosen.length, 'component')} in ${place.name}.`);
    }
    if (flags.json) return printJson(chosen);
    if (chosen.length === 0) return tell(`There is no state in ${place.name}.`);
    for (const { flow, name, scope, values } of chosen) {
      const rows = Object.entries(values).map(([key, value]) => [`  ${key}`, value]);
      await print(redact(`${flow} / ${name}${scope && ` (${scope})`}\n${table(rows)}`));
    }
  },
});

interface StatePlace {
  readonly name: string;
  readonly flows: StoredState[];
  storeOf(flow: string): StateStore;
}

function inDirectory(name: string): StatePlace {
  return { name, flows: storedState(name), storeOf: (flow) => fileStateStore(name, flow) };
}

async function inPostgres(url: string): Promise<StatePlace> {
  const { PostgresStateStore, storedPostgresState } = await import('@headrace/operations/postgres-state');
  return {
    name: 'PostgreSQL',
    flows: await storedPostgresState(url),
    storeOf: (flow) => new PostgresStateStore(url, flow),
  };
}

async function clear(store: StateStore, isChosen: (record: StateRecord) => boolean): Promise<void> {
  try {
    const records = await store.open();
    await store.write(records.filter(isChosen).map((record) => ({ ...record, values: {} })));
  } finally {
    await store.close();
  }
}
