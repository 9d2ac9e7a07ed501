import type { ContentWriter, FlowFile, Holding } from '@headrace/sdk';
import { fragmentIndex, Fragments } from '@headrace/sdk/binning';

interface Waiting {
  readonly fragments: Fragments;
  lastArrival: number;
}

/** Holds the pieces of splits until each is whole. */
export class FragmentedTransactions {
  private readonly waiting = new Map<string, Waiting>();
  private readonly newContent: () => ContentWriter;
  private readonly timeout: number | undefined;

  constructor(newContent: () => ContentWriter, timeout: number | undefined) {
    this.newContent = newContent;
    this.timeout = timeout;
  }

  /** Without a count there is no telling when a split is whole, so its pieces stand alone. */
  static isPiece(flowFile: FlowFile): boolean {
    const count = flowFile.attribute('fragment.count');
    return count !== undefined && count !== '1' && flowFile.attribute('fragment.identifier') !== undefined;
  }

  /** Gives the split, if this was its last piece. */
  add(flowFile: FlowFile): Fragments | undefined {
    const identifier = flowFile.attribute('fragment.identifier')!;
    const split = this.waiting.get(identifier) ?? { fragments: new Fragments(this.newContent), lastArrival: 0 };
    this.waiting.set(identifier, split);
    split.fragments.add(flowFile, fragmentIndex(flowFile));
    if (this.timeout !== undefined) split.lastArrival = Date.now();
    if (split.fragments.flowFiles.length !== split.fragments.expected) return undefined;
    this.waiting.delete(identifier);
    return split.fragments;
  }

  holding(): Holding | undefined {
    if (this.waiting.size === 0) return undefined;
    if (this.timeout === undefined) return { needs: 'input' };
    let earliest = Infinity;
    for (const { lastArrival } of this.waiting.values()) earliest = Math.min(earliest, lastArrival);
    return { needs: 'input', wakeAt: earliest + this.timeout };
  }

  /** Gives up the splits that have waited too long, or all. */
  *abandon(all: boolean): Generator<Fragments, void> {
    for (const [identifier, { fragments, lastArrival }] of this.waiting) {
      if (!all && Date.now() < lastArrival + (this.timeout ?? Infinity)) continue;
      this.waiting.delete(identifier);
      yield fragments;
    }
  }

  clear(): void {
    this.waiting.clear();
  }
}
