import type { ChainStep } from '@headrace/testing';
import { ordersJson } from '../data.ts';
import { getFile, jsonLines, orderSchema, putFile, records, uniqueName, type Workload } from '../workload.ts';

const io = records('orders', 'json');

/** Orders as JSON lines, through these steps and into files. */
const through = (target: number, count: number, ...steps: ChainStep[]): Workload => ({
  target,
  count,
  input: ordersJson,
  steps: [getFile, ...steps, uniqueName, putFile],
  services: {
    orders: { type: 'JsonTreeReader', properties: orderSchema },
    json: jsonLines,
    regions: { type: 'SimpleKeyValueLookupService', properties: { de: 'Europe', fr: 'Europe', us: 'America' } },
  },
});

export const workloads: Record<string, Workload> = {
  'update-records': through(4, 500_000, {
    type: 'UpdateRecord',
    properties: { ...io, '/country': '${field.value:toUpper()}', '/quantity': '${field.value:plus(1)}' },
    next: 'success',
  }),
  'lookup-records': through(2, 500_000, {
    type: 'LookupRecord',
    properties: { ...io, 'Lookup Service': 'regions', key: 'toLowerCase(/country)', 'Result RecordPath': '/note' },
    next: 'success',
  }),
  'partition-records': through(2, 500_000, {
    type: 'PartitionRecord',
    properties: { ...io, country: '/country' },
    next: 'success',
    drop: ['original'],
  }),
  'validate-records': through(2, 500_000, { type: 'ValidateRecord', properties: io, next: 'valid' }),
  'deduplicate-records': through(2, 500_000, {
    type: 'DeduplicateRecord',
    properties: { ...io, id: '/id', email: '/email' },
    next: 'non-duplicate',
    drop: ['duplicate', 'original'],
  }),
  'split-merge-records': through(
    4,
    100_000,
    { type: 'SplitRecord', properties: { ...io, 'Records Per Split': '1' }, next: 'splits', drop: ['original'] },
    {
      type: 'MergeRecord',
      properties: { ...io, 'Maximum Number of Records': '10000' },
      next: 'merged',
      drop: ['original'],
    },
  ),
};
