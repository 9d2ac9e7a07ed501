import { parseLong } from '@headrace/java-compat';
import { property } from '@headrace/sdk';

function parseRanges(text: string): [first: number, last: number][] {
  const ranges = text.split(',').flatMap((range) => range.trim() || []);
  return (ranges.length === 0 ? ['-'] : ranges).map((range) => {
    const [, from, dash, to] = /^(\d*)(-?)(\d*)$/.exec(range) ?? [];
    if (from === undefined) throw new Error('expected record numbers and ranges, such as "3,6-8,20-"');
    const ends = [Number(from), to ? Number(to) : dash ? Infinity : Number(from)];
    return [Math.min(...ends), Math.max(...ends)];
  });
}

function parseSeed(text: string): bigint {
  const seed = parseLong(text.trim());
  if (seed === undefined) throw new Error('expected a whole number');
  return BigInt(seed);
}

export const samplingProperties = {
  strategy: property.oneOf(
    'Sampling Strategy',
    {
      interval: 'Interval Sampling',
      range: 'Range Sampling',
      probabilistic: 'Probabilistic Sampling',
      reservoir: 'Reservoir Sampling',
    },
    { description: 'How records are picked.', formerly: 'sample-record-sampling-strategy', default: 'reservoir' },
  ),
  interval: property.integer('Sampling Interval', {
    description: 'Every so-manyth record is kept; with 0, none.',
    formerly: 'sample-record-interval',
    min: 0,
    required: true,
    expressions: 'flowfile',
    when: { strategy: ['interval'] },
  }),
  ranges: property.parsed('Sampling Range', parseRanges, {
    description: 'The records to keep, counted from 1, such as `3,6-8,20-`.',
    formerly: 'sample-record-range',
    required: true,
    expressions: 'flowfile',
    when: { strategy: ['range'] },
  }),
  percent: property.integer('Sampling Probability', {
    description: 'The chance of each record, in percent.',
    formerly: 'sample-record-probability',
    min: 0,
    max: 100,
    required: true,
    expressions: 'flowfile',
    when: { strategy: ['probabilistic'] },
  }),
  size: property.integer('Reservoir Size', {
    description: 'How many records are kept, each with the same chance. They are held in memory.',
    formerly: 'sample-record-reservoir',
    min: 0,
    required: true,
    expressions: 'flowfile',
    when: { strategy: ['reservoir'] },
  }),
  seed: property.parsed('Random Seed', parseSeed, {
    description: 'With a seed, the same input gives the same sample, and the one that NiFi gives.',
    formerly: 'sample-record-random-seed',
    expressions: 'flowfile',
    when: { strategy: ['probabilistic', 'reservoir'] },
  }),
};
