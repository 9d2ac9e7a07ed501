import { fold, joinsWord, simpleFolds } from './folding.ts';
import { StartFilter } from './start-filter.ts';

/** An entry of the table: the node that it leaves, the code unit, and the node that it reaches. */
const ENTRY = 3;
const ROOT = 0;
const NONE = -1;

/** A stretch of text in which to find the values that start before `end`. */
export interface Passage {
  readonly text: string;
  readonly end: number;
  /** Whether the character before it is part of a word. */
  readonly followsWord: boolean;
  /** The start and end of each match so far. */
  readonly matches: [start: number, end: number][];
}

/**
 * Values in folded form. Most nodes lead only to the node that was made next, and such an edge is one entry of an
 * array. The others are in one hash table.
 */
export class ValueTrie {
  count = 0;
  /** The most code units that a value has. */
  depth = 0;
  private table = new Int32Array(1024 * ENTRY);
  private shift = 32 - 10;
  private readonly starts = new StartFilter();
  private nodes = 1;
  private edges = 0;
  /** By node, the code unit that leads to the next node, or 0. */
  private onward = new Uint16Array(1024);
  private isFinal = new Uint8Array(1024);

  add(value: string): void {
    let node = ROOT;
    let depth = 0;
    for (const character of value) {
      const folded = fold(character.codePointAt(0)!);
      for (let index = 0; index < folded.length; index++) node = this.extend(node, folded.charCodeAt(index));
      depth += folded.length;
    }
    this.isFinal[node] = 1;
    this.starts.add(value);
    this.depth = Math.max(this.depth, depth);
    this.count++;
  }

  /** Adds the longest match at each place where one starts, also within another. */
  find({ text, end, followsWord, matches }: Passage, wholeWords: boolean): void {
    const tryAt = (start: number): void => {
      const last = this.longestAt(text, start, wholeWords);
      if (last !== NONE) matches.push([start, last]);
    };
    if (wholeWords) this.starts.forEachCandidate(text, end, followsWord, tryAt);
    else for (let at = 0; at < end; at += text.codePointAt(at)! > 0xffff ? 2 : 1) tryAt(at);
  }

  private longestAt(text: string, start: number, wholeWords: boolean): number {
    let longest = NONE;
    for (let at = start, node = ROOT; at < text.length;) {
      const codePoint = text.codePointAt(at)!;
      const unit = codePoint > 0xffff ? 0 : simpleFolds[codePoint]!;
      node = unit === 0 ? this.follow(node, fold(codePoint)) : this.next(node, unit);
      if (node === ROOT) break;
      at += codePoint > 0xffff ? 2 : 1;
      if (this.isFinal[node] === 0) continue;
      if (!wholeWords || at === text.length || !joinsWord(codePoint) || !joinsWord(text.codePointAt(at)!)) longest = at;
    }
    return longest;
  }

  /** The root if there is no such path. */
  private follow(from: number, units: string): number {
    let node = from;
    for (let index = 0; index < units.length; index++) {
      node = this.next(node, units.charCodeAt(index));
      if (node === ROOT) break;
    }
    return node;
  }

  private next(node: number, unit: number): number {
    return this.onward[node] === unit && unit !== 0 ? node + 1 : this.table[this.slot(node, unit) + 2]!;
  }

  /** Where the edge is, or would go. No edge reaches the root, so that marks a free entry. */
  private slot(node: number, unit: number): number {
    const { table } = this;
    let slot = (Math.imul(Math.imul(node, 0x85ebca6b) ^ unit, 0x9e3779b1) >>> this.shift) * ENTRY;
    while (table[slot + 2] !== ROOT && (table[slot] !== node || table[slot + 1] !== unit)) {
      slot = slot + ENTRY === table.length ? 0 : slot + ENTRY;
    }
    return slot;
  }

  private extend(node: number, unit: number): number {
    const known = this.next(node, unit);
    if (known !== ROOT) return known;
    if (this.nodes === this.onward.length) this.growNodes();
    if (node === this.nodes - 1 && unit !== 0) this.onward[node] = unit;
    else {
      if (++this.edges * 2 * ENTRY > this.table.length) this.growTable();
      this.put(this.slot(node, unit), node, unit, this.nodes);
    }
    return this.nodes++;
  }

  private growNodes(): void {
    const { onward, isFinal } = this;
    (this.onward = new Uint16Array(onward.length * 2)).set(onward);
    (this.isFinal = new Uint8Array(isFinal.length * 2)).set(isFinal);
  }

  private put(slot: number, node: number, unit: number, next: number): void {
    this.table[slot] = node;
    this.table[slot + 1] = unit;
    this.table[slot + 2] = next;
  }

  private growTable(): void {
    const old = this.table;
    this.table = new Int32Array(old.length * 2);
    this.shift--;
    for (let slot = 0; slot < old.length; slot += ENTRY) {
      const [node, unit, next] = [old[slot]!, old[slot + 1]!, old[slot + 2]!];
      if (next !== ROOT) this.put(this.slot(node, unit), node, unit, next);
    }
  }
}
