import { interned } from '../interned.ts';
import { slotOf } from './value.ts';

const MAX_TRAILS = 4096;
const LONGEST_NAME = 64;

/** After this many new names all are forgotten, so that a process that has seen too many can learn again. */
const NAMES_PER_ROUND = 1_000_000;

let newNames = 0;
let root: NameTrail | undefined;

export function rootTrail(): NameTrail {
  if (root === undefined || newNames > NAMES_PER_ROUND) {
    root = new NameTrail('', '');
    newNames = 0;
  }
  return root;
}

/**
 * A member's name, in the place where earlier documents had it. Documents in a flow are mostly alike, so comparing
 * the text with the name that came next last time saves making, hashing and looking up a string.
 */
export class NameTrail {
  readonly slot: string;
  /** As it is written, with its quotes. */
  readonly codes: readonly number[];
  likelyNext: NameTrail | undefined = undefined;
  private next: Map<string, NameTrail> | undefined = undefined;
  private inner: NameTrail | undefined = undefined;

  constructor(name: string, written: string) {
    this.slot = interned(slotOf(name));
    this.codes = written.split('').map((character) => character.charCodeAt(0));
  }

  /** Before the first member of an object in this member's value. */
  get inside(): NameTrail {
    return (this.inner ??= new NameTrail('', ''));
  }

  /** Undefined if no more can be remembered, as when the names are data. */
  followedBy(name: string): NameTrail | undefined {
    let trail = this.next?.get(slotOf(name));
    if (trail === undefined && newNames++ < MAX_TRAILS && name.length <= LONGEST_NAME) {
      trail = new NameTrail(name, JSON.stringify(name));
      (this.next ??= new Map()).set(trail.slot, trail);
    }
    return (this.likelyNext = trail);
  }
}
