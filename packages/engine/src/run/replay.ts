import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { syncDirectory } from '@headrace/sdk';
import { ComponentError } from '../errors.ts';
import type { Plan } from '../plan/plan.ts';
import type { ParkedBatch } from '../storage/parked.ts';
import type { Assembly } from './assemble.ts';
import type { Pass } from './pass.ts';

const BATCH_SIZE = 250;

/** Puts parked FlowFiles back where they stopped. Their file goes when the transaction is acknowledged. */
export async function replayBatch(
  batch: ParkedBatch,
  plan: Plan,
  { nodes, part }: Assembly,
  pass: Pass,
): Promise<void> {
  const { transaction } = pass;
  transaction.enlist({
    phase: 'acknowledge',
    commit: () => {
      rmSync(batch.path, { force: true });
      return syncDirectory(dirname(batch.path));
    },
  });
  for (const { at, relationship, component, flowFile } of batch.read(transaction)) {
    const links =
      relationship === undefined
        ? plan.linksAt(at)
        : plan.vertices.find(({ id }) => id === at)?.outputs.get(relationship);
    const targets = (links ?? []).map(({ to }) => nodes.get(to));
    if (targets.length === 0 || targets.some((node) => !node?.step.transform && !node?.step.batch)) {
      throw new ComponentError(
        component,
        new Error(`The flow no longer takes data there, so ${batch.path} stays parked.`),
      );
    }
    pass.meter(flowFile);
    targets.forEach((node, index) => part.scheduler.put(node!, index === 0 ? flowFile : flowFile.child()));
    if (pass.read % BATCH_SIZE === 0) await part.scheduler.drain(transaction);
  }
  await part.scheduler.drain(transaction);
  await pass.run([]);
}
