import type { FlowFile, Routes, Step } from '@headrace/sdk';
import { overlap } from '@headrace/sdk/overlap';
import type { Server, Servers } from './servers.ts';

/** The work for one FlowFile. It ends by saying how to route it, which happens in the order of the FlowFiles. */
export interface Job<Relationship extends string> {
  /** Jobs that share one run one after the other. */
  readonly keys?: readonly string[];
  run(): Promise<(to: Routes<Relationship>) => void>;
}

/** Works on several FlowFiles at a time. `fail` routes one whose job could not be planned, or threw. */
export function eachFile<Relationship extends string>(
  servers: Servers,
  plan: (flowFile: FlowFile, server: Server) => Job<Relationship>,
  fail: (flowFile: FlowFile, error: unknown, to: Routes<Relationship>) => void,
): Step<Relationship> {
  function* jobs(flowFiles: readonly FlowFile[]): Generator<Job<Relationship> & { flowFile: FlowFile }, void> {
    for (const flowFile of flowFiles) {
      try {
        yield { flowFile, ...plan(flowFile, servers.for(flowFile)) };
      } catch (error) {
        yield { flowFile, run: async () => (to) => fail(flowFile, error, to) };
      }
    }
  }

  return {
    async *batch(flowFiles, to) {
      servers.trim();
      const limit = servers.protocol.overlap;
      for await (const outcome of overlap(jobs(flowFiles), (job) => job.run(), { limit, keyOf: (job) => job.keys })) {
        if ('error' in outcome) fail(outcome.item.flowFile, outcome.error, to);
        else outcome.result(to);
        yield;
      }
    },
    close: () => servers.close(),
  };
}
