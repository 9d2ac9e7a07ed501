import { readEngineProperties } from '@headrace/config';
import { DEFAULT_WORK_DIRECTORY } from '@headrace/engine';
import { openFlow } from 'headrace';
import type { FlagValues } from './command.ts';
import { loadOptionsFrom, type flowFlags } from './flow-flags.ts';

type StoredFlags = FlagValues<typeof flowFlags>;

export function workDirectoryFrom(flags: StoredFlags): string {
  const engineFile = flags['engine-config'];
  return (
    flags['work-dir'] ??
    (engineFile && readEngineProperties(engineFile).config.workingDirectory) ??
    DEFAULT_WORK_DIRECTORY
  );
}

/** What is stored for one flow, or with none named, for all. */
export async function storedFor<T extends { flow: string }>(
  items: T[],
  file: string | undefined,
  flags: StoredFlags,
): Promise<T[]> {
  if (file === undefined) return items;
  const { name } = await openFlow(file, loadOptionsFrom(flags));
  return items.filter(({ flow }) => flow === name);
}
