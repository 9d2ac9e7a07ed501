import type { FlowFileSpool } from '../flow-file-spool.ts';
import type { FlowFile } from '../flow-file.ts';
import type { Routes } from '../step.ts';

const SPOOL_MEMORY = 48 * 1024 * 1024;

/** What a new bin may keep in memory: the less, the more are open. */
export const spoolMemory = (openBins: number): number => SPOOL_MEMORY / (openBins + 1) ** 2;

const MERGE_UUID = ['merge.uuid'];

export function* routeMerged(
  merged: FlowFile,
  originals: FlowFileSpool | undefined,
  to: Routes<'merged' | 'original'>,
): Generator<void, void> {
  to.merged(merged);
  yield;
  if (originals === undefined) return;
  const uuid = [merged.uuid];
  for (const original of originals) {
    to.original(original.withValues(MERGE_UUID, uuid));
    yield;
  }
}
