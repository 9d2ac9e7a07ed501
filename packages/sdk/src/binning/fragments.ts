import { attributeText, type AttributeValue } from '../attributes.ts';
import type { ContentWriter } from '../content/content-writer.ts';
import { FlowFileSpool } from '../flow-file-spool.ts';
import type { FlowFile } from '../flow-file.ts';

const WORD_BITS = 30;
/** How much is sorted in memory at once, and what a FlowFile adds to its content there. */
const SORT_WEIGHT = 32 * 1024 * 1024;
const OVERHEAD = 1000;

function wholeNumber(value: AttributeValue): number {
  if (typeof value === 'number') return Number.isSafeInteger(value) && value >= 0 ? value : NaN;
  const text = attributeText(value);
  return text !== undefined && /^\d{1,15}$/.test(text) ? Number(text) : NaN;
}

/** NaN unless `fragment.index` is a whole number. */
export const fragmentIndex = (flowFile: FlowFile): number => wholeNumber(flowFile.layer.find('fragment.index'));

/** The pieces of one split, as they come back: which are there, whether they agree, and their order. */
export class Fragments {
  /** In order of arrival. */
  readonly flowFiles: FlowFileSpool;
  /** From `fragment.count`, once a fragment has had it. */
  expected: number | undefined;
  /** Whether the indexes have only risen. */
  inOrder = true;
  private readonly newContent: () => ContentWriter;
  /** A bit for each index. */
  private readonly seen = new Map<number, number>();
  private lowest = Infinity;
  private highest = -1;
  private weight = 0;
  private lastCount: AttributeValue;
  private problem: string | undefined;

  constructor(newContent: () => ContentWriter, memoryLimit?: number) {
    this.newContent = newContent;
    this.flowFiles = new FlowFileSpool(newContent, memoryLimit);
  }

  has(index: number): boolean {
    return ((this.seen.get(Math.floor(index / WORD_BITS)) ?? 0) & (1 << (index % WORD_BITS))) !== 0;
  }

  add(flowFile: FlowFile, index: number): void {
    this.flowFiles.push(flowFile);
    this.weight += OVERHEAD + flowFile.content.weight;
    this.noteCount(flowFile.layer.find('fragment.count'));
    if (Number.isNaN(index)) {
      this.problem ??= `the fragment.index ${JSON.stringify(flowFile.attribute('fragment.index'))} is no whole number`;
      return;
    }
    const word = Math.floor(index / WORD_BITS);
    this.seen.set(word, (this.seen.get(word) ?? 0) | (1 << (index % WORD_BITS)));
    if (index < this.highest) this.inOrder = false;
    else this.highest = index;
    if (index < this.lowest) this.lowest = index;
  }

  /** Why these fragments do not make a whole, if they do not. */
  fault(): string | undefined {
    const { expected, flowFiles } = this;
    if (this.problem !== undefined) return this.problem;
    if (expected === undefined) return 'no fragment has the attribute fragment.count';
    return flowFiles.length === expected ? undefined : `${flowFiles.length} of ${expected} fragments arrived`;
  }

  /** By index, in bounded memory. Call it only if there is no `fault`. */
  *sorted(): Generator<FlowFile, void> {
    for (const range of this.ranges()) {
      const indexed = Array.from(range, (flowFile) => ({ flowFile, index: fragmentIndex(flowFile) }));
      for (const { flowFile } of indexed.sort((a, b) => a.index - b.index)) yield flowFile;
    }
  }

  private ranges(): FlowFileSpool[] {
    const count = Math.min(Math.ceil(this.weight / SORT_WEIGHT), this.flowFiles.length);
    if (count === 1) return [this.flowFiles];
    const ranges = Array.from({ length: count }, () => new FlowFileSpool(this.newContent, 0));
    const width = Math.ceil((this.highest - this.lowest + 1) / count);
    for (const flowFile of this.flowFiles) {
      ranges[Math.floor((fragmentIndex(flowFile) - this.lowest) / width)]!.push(flowFile);
    }
    return ranges;
  }

  private noteCount(value: AttributeValue): void {
    if (value === undefined || value === this.lastCount) return;
    this.lastCount = value;
    const count = wholeNumber(value);
    if (Number.isNaN(count)) {
      this.problem ??= `the fragment.count "${attributeText(value)}" is no whole number`;
      return;
    }
    if (count !== (this.expected ?? count)) this.problem ??= `fragment.count is both ${this.expected} and ${count}`;
    this.expected = count;
  }
}
