import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeError, HeadraceError, makeDirectory, replaceFile, syncDirectory } from '@headrace/sdk';
import { fileNameFor } from './file-name.ts';
import { lock } from '@headrace/sdk/locking';
import { stateKey, type StateRecord, type StateStore } from './state-store.ts';

const FORMAT = 1;

export interface StoredState {
  readonly format: number;
  readonly flow: string;
  readonly records: readonly StateRecord[];
}

function readStateFile(path: string): StoredState {
  try {
    const stored = JSON.parse(readFileSync(path, 'utf8')) as StoredState;
    if (stored.format !== FORMAT) throw new Error(`it has format ${stored.format}, which needs a later Headrace`);
    return stored;
  } catch (error) {
    throw new HeadraceError('unreadable-state', `Cannot read the state in ${path}: ${describeError(error)}`);
  }
}

/** The state of every flow in a working directory. It takes no lock. */
export function storedState(workDirectory: string): StoredState[] {
  const directory = join(workDirectory, 'state');
  if (!existsSync(directory)) return [];
  return readdirSync(directory)
    .filter((name) => name.endsWith('.json'))
    .map((name) => readStateFile(join(directory, name)));
}

/** One JSON file for each flow, replaced whole, so that a transaction's changes land together. */
export function fileStateStore(workDirectory: string, flow: string): StateStore {
  const directory = join(workDirectory, 'state');
  const stem = join(directory, fileNameFor(flow));
  const path = `${stem}.json`;
  let records = new Map<string, StateRecord>();
  let unlock: (() => void) | undefined;
  return {
    async open() {
      await makeDirectory(directory);
      unlock = lock(`${stem}.lock`, `The state of "${flow}"`);
      const stored = existsSync(path) ? readStateFile(path).records : [];
      records = new Map(stored.map((record) => [stateKey(record), record]));
      return stored;
    },
    async write(changed) {
      const next = new Map([...records, ...changed.map((record) => [stateKey(record), record] as const)]);
      const kept = [...next.values()].filter(({ values }) => Object.keys(values).length > 0);
      await replaceFile(path, `${JSON.stringify({ format: FORMAT, flow, records: kept }, null, 2)}\n`, 0o600);
      await syncDirectory(directory);
      records = next;
    },
    close: () => Promise.resolve(unlock?.()),
  };
}
