/** Why a bin closed, in the words of NiFi's attribute `merge.reason`. */
export type CloseReason =
  | 'MAX_BYTES_THRESHOLD_REACHED'
  | 'MAX_ENTRIES_THRESHOLD_REACHED'
  | 'MIN_THRESHOLDS_REACHED'
  | 'BIN_TERMINATION_SIGNAL'
  | 'BIN_MANAGER_FULL'
  | 'TIMEOUT'
  | 'UNSET';

export interface BinLimits {
  readonly minEntries: number;
  readonly maxEntries: number;
  readonly minSize: number;
  readonly maxSize: number;
}

/** The limits of a bin of fragments. Until their count is known, it never has enough. */
export const fragmentLimits = (count = Infinity): BinLimits => ({
  minEntries: count,
  maxEntries: count,
  minSize: 0,
  maxSize: Infinity,
});

/** How full a bin is. Extend it with what the bin holds, and keep `entries` and `size` up to date. */
export class Bin {
  readonly group: string | undefined;
  readonly openedAt = Date.now();
  limits: BinLimits;
  entries = 0;
  size = 0;
  /** How many FlowFiles in a row did not fit. */
  refusals = 0;

  constructor(group: string | undefined, limits: BinLimits) {
    this.group = group;
    this.limits = limits;
  }

  get hasEnough(): boolean {
    return this.entries >= this.limits.minEntries && this.size >= this.limits.minSize;
  }

  /** The maximum that it has reached, if any. */
  get fullness(): CloseReason | undefined {
    if (this.size >= this.limits.maxSize) return 'MAX_BYTES_THRESHOLD_REACHED';
    return this.entries >= this.limits.maxEntries ? 'MAX_ENTRIES_THRESHOLD_REACHED' : undefined;
  }
}
