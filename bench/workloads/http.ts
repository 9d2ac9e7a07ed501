import { createHash } from 'node:crypto';
import type { ChainStep } from '@headrace/testing';
import { events } from '../data.ts';
import { startTarget } from '../http/target.ts';
import { getFile, splitLines, writeLines, type Workload } from '../workload.ts';

const get: ChainStep = {
  type: 'InvokeHTTP',
  properties: { 'HTTP URL': '#{url}/items/${fragment.index}' },
  next: 'Response',
  drop: ['Original'],
};

const fetching = (count: number, latency: number): Workload => ({
  target: 2,
  count,
  input: events,
  steps: [getFile, splitLines, get, ...writeLines],
  async setUp() {
    const { url, stop } = await startTarget(latency);
    return { parameters: { url }, stop };
  },
});

export const workloads: Record<string, Workload> = {
  'http-get': fetching(30_000, 0),
  'http-get-5ms': fetching(2000, 5),
  'http-post': {
    target: 2,
    count: 30_000,
    input: events,
    steps: [
      getFile,
      splitLines,
      {
        type: 'InvokeHTTP',
        properties: { 'HTTP Method': 'POST', 'HTTP URL': '#{url}' },
        drop: ['Original', 'Response'],
      },
    ],
    async setUp() {
      const { url, bodies, stop } = await startTarget();
      return {
        parameters: { url },
        reset: () => void bodies.splice(0),
        digest: () => createHash('sha256').update(bodies.join('\n')).digest('hex'),
        stop,
      };
    },
  },
};
