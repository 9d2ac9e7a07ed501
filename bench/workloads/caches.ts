import { freePort } from '../../test/servers/free-port.ts';
import { getFile, splitLines, writeLines, type Workload } from '../workload.ts';

export const workloads: Record<string, Workload> = {
  'detect-duplicates': {
    target: 4,
    count: 100_000,
    // Every fifth line repeats the key before it. Each run has keys of its own, as NiFi's cache outlives a run.
    input: (count) =>
      Array.from({ length: count }, (_, line) => `order-${line % 5 === 4 ? line - 1 : line}\n`).join(''),
    setUp: async () => ({ parameters: { port: String(await freePort()) }, stop() {} }),
    services: {
      server: {
        type: 'MapCacheServer',
        properties: { Port: '#{port}', 'Maximum Cache Entries': '1000000', 'Eviction Strategy': 'First In, First Out' },
      },
      cache: {
        type: 'MapCacheClientService',
        properties: { 'Server Hostname': '127.0.0.1', 'Server Port': '#{port}' },
      },
    },
    steps: [
      getFile,
      splitLines,
      { type: 'ExtractText', properties: { key: '(.+)' }, next: 'matched' },
      {
        type: 'DetectDuplicate',
        properties: {
          'Cache Entry Identifier': '${fragment.identifier}:${key}',
          'FlowFile Description': 'line ${fragment.index}',
          'Distributed Cache Service': 'cache',
        },
        next: 'non-duplicate',
        drop: ['duplicate'],
      },
      ...writeLines,
    ],
  },
};
