import type { FlowFile } from '../flow-file.ts';
import { Bin, fragmentLimits } from './bin.ts';
import type { Fragments } from './fragments.ts';

/** A bin that is full when all the pieces of one split are in it. */
export class FragmentBin extends Bin {
  readonly fragments: Fragments;

  constructor(group: string | undefined, fragments: Fragments) {
    super(group, fragmentLimits());
    this.fragments = fragments;
  }

  add(flowFile: FlowFile, index: number): void {
    const { fragments } = this;
    fragments.add(flowFile, index);
    this.entries++;
    if (this.limits.maxEntries !== fragments.expected) this.limits = fragmentLimits(fragments.expected);
  }

  /** Why its fragments do not make a whole, if they do not. */
  fault(): Error | undefined {
    const fault = this.fragments.fault();
    if (fault === undefined) return undefined;
    return new Error(`Cannot defragment ${this.group ?? 'FlowFiles without a fragment.identifier'}: ${fault}.`);
  }
}
