import { ambient } from '@headrace/expression';
import { detached, RecordValue, type RecordBatch } from '@headrace/records';
import type { FlowFile, Values } from '@headrace/sdk';
import { pick } from '../outputs.ts';
import { javaRandom } from './java-random.ts';
import type { samplingProperties } from './sampling-properties.ts';

type Settings = Values<typeof samplingProperties>;

const randomFor = ({ seed }: Pick<Settings, 'seed'>, flowFile: FlowFile): ((bound: number) => number) =>
  javaRandom(seed?.(flowFile) ?? BigInt(Math.floor(ambient.random() * 2 ** 48)));

/** Whether to keep the record with this number, from 1. */
function chooser(settings: Settings, flowFile: FlowFile): (number: number) => boolean {
  if (settings.strategy === 'interval') {
    const interval = settings.interval!(flowFile);
    return (number) => number % interval === 0;
  }
  if (settings.strategy === 'range') {
    const ranges = settings.ranges!(flowFile);
    return (number) => ranges.some(([first, last]) => number >= first && number <= last);
  }
  const percent = settings.percent!(flowFile);
  const random = randomFor(settings, flowFile);
  return () => random(100) < percent;
}

const kept = ({ schema, values, extras, original }: RecordValue): RecordValue =>
  new RecordValue(schema, values.map(detached), extras, original);

export interface Sampler {
  /** The records that can be written at once. */
  take(batch: RecordBatch, offset: number): RecordBatch | undefined;
  readonly held: readonly RecordValue[];
}

export function sampler(settings: Settings, flowFile: FlowFile): Sampler {
  const held: RecordValue[] = [];
  if (settings.strategy !== 'reservoir') {
    const keeps = chooser(settings, flowFile);
    const take: Sampler['take'] = (batch, offset) => {
      const rows: number[] = [];
      for (let row = 0; row < batch.length; row++) if (keeps(offset + row + 1)) rows.push(row);
      return pick(batch, rows);
    };
    return { held, take };
  }
  const size = settings.size!(flowFile);
  const random = randomFor(settings, flowFile);
  const take: Sampler['take'] = (batch, offset) => {
    const rowsBySlot = new Map<number, number>();
    for (let row = 0, seen = offset; row < batch.length; row++, seen++) {
      const slot = seen < size ? seen : random(seen + 1);
      if (slot < size) rowsBySlot.set(slot, row);
    }
    const records = batch.select([...rowsBySlot.values()]).records();
    for (const [index, slot] of [...rowsBySlot.keys()].entries()) held[slot] = kept(records[index]!);
    return undefined;
  };
  return { held, take };
}
