import type { FlowFile, Routes, Step, Work } from '@headrace/sdk';

/** A batch of fewer is the end of what is at hand, or holds large FlowFiles. */
const FULL_BATCH = 128;
const MOST_GATHERED = 8192;

/** Joins the batches of a long run of small FlowFiles, for a step that pays a fixed price for each batch. */
export function gathering(step: Step): Step {
  const { batch } = step as { batch?: (flowFiles: readonly FlowFile[], to: Routes) => Work };
  if (!batch) return step;
  let held: FlowFile[] = [];
  const release = (to: Routes): Work => {
    const flowFiles = held;
    held = [];
    return batch(flowFiles, to);
  };
  return {
    ...step,
    batch(flowFiles, to) {
      for (const flowFile of flowFiles) held.push(flowFile);
      return flowFiles.length < FULL_BATCH || held.length >= MOST_GATHERED ? release(to) : undefined;
    },
    // Due at once, so that a merge downstream gets these before it pulls in more.
    holding: () => (held.length > 0 ? { needs: 'flush', wakeAt: 0 } : undefined),
    flush: release,
    reset: () => void (held = []),
  };
}
