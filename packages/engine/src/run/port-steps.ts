import { FlowFileSpool, type FlowFile, type Step, type Transaction } from '@headrace/sdk';

/** FlowFiles that the caller has put on an input port. One that is rolled back returns to the front. */
export class InputQueue {
  private flowFiles: FlowFile[] = [];
  private head = 0;

  get length(): number {
    return this.flowFiles.length - this.head;
  }

  push(flowFile: FlowFile): void {
    this.flowFiles.push(flowFile);
  }

  clear(): FlowFile[] {
    const removed = this.flowFiles.slice(this.head);
    [this.flowFiles, this.head] = [[], 0];
    return removed;
  }

  step(transaction: () => Transaction): Step<''> {
    return {
      hasMore: () => this.length > 0,
      poll: (to) => {
        if (this.length === 0) return;
        const flowFile = this.flowFiles[this.head++]!;
        if (this.head * 2 >= this.flowFiles.length) this.flowFiles = this.clear();
        this.takenBy(transaction()).push(flowFile);
        to[''](flowFile);
      },
    };
  }

  private takenBy(transaction: Transaction): FlowFile[] {
    return transaction.local(this, () => {
      const taken: FlowFile[] = [];
      transaction.enlist({ phase: 'acknowledge', rollback: () => void (this.flowFiles = [...taken, ...this.clear()]) });
      return taken;
    });
  }
}

/** The input ports of a group that takes one FlowFile, or one batch, at a time. The engine flushes it when the group is empty. */
export function entryStep(takesBatch: boolean, transaction: () => Transaction): Step<''> {
  let spool: FlowFileSpool | undefined;
  let waiting: Iterator<FlowFile, void> | undefined;
  let remaining = 0;
  return {
    transform: (flowFile) => (spool ??= new FlowFileSpool(() => transaction().newContent())).push(flowFile),
    holding: () => (remaining > 0 || spool ? { needs: 'room' } : undefined),
    *flush(to) {
      if (remaining === 0) [waiting, remaining, spool] = [spool![Symbol.iterator](), spool!.length, undefined];
      do {
        remaining--;
        yield to[''](waiting!.next().value!);
      } while (takesBatch && remaining > 0);
    },
    reset: () => void ([spool, waiting, remaining] = [undefined, undefined, 0]),
  };
}

/** The output ports of a group whose output leaves together, each FlowFile with the counts of the whole batch. */
export function exitSteps(ports: readonly string[], transaction: () => Transaction): Step<''>[] {
  const spools: (FlowFileSpool | undefined)[] = ports.map(() => undefined);
  const names = ports.map((port) => `batch.output.${port}`);
  let counts: number[] | undefined;
  return ports.map((_, index) => ({
    transform: (flowFile) => (spools[index] ??= new FlowFileSpool(() => transaction().newContent())).push(flowFile),
    holding: () => spools[index] && { needs: 'room' },
    *flush(to) {
      const batchCounts = (counts ??= spools.map((spool) => spool?.length ?? 0));
      const leaving = spools[index]!;
      spools[index] = undefined;
      if (!spools.some(Boolean)) counts = undefined;
      for (const flowFile of leaving) yield to[''](flowFile.withValues(names, batchCounts));
    },
    reset: () => (spools[index] = counts = undefined),
  }));
}
