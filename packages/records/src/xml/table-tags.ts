import { sought, startsAt, type Sought } from '../scanning/fixed-text.ts';
import type { XmlName } from './names.ts';

/** The name of an element or an attribute, as bytes. */
export interface Tag<Place> extends Sought {
  readonly name: XmlName;
  readonly place: Place;
  /** The tag that came next, the last time. */
  follower: Tag<Place> | undefined;
  /** For an attribute, the number of the last element that had it. */
  seenIn: number;
}

/** Among more tags than this, looking the text up is quicker than trying each. */
const MOST_TRIED = 24;

const ENDS_NAME = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte <= 0x20 || '>/='.includes(String.fromCharCode(byte))),
);

export function nameAt(bytes: Buffer, start: number): string | undefined {
  let end = start;
  while (ENDS_NAME[bytes[end]!] === 0) end++;
  // A zero follows a name that the window cuts off.
  return bytes[end] === 0 ? undefined : bytes.toString(undefined, start, end);
}

export const isAt = (view: DataView, at: number, tag: Tag<unknown>): boolean =>
  startsAt(view, at, tag) && ENDS_NAME[view.getUint8(at + tag.size)] === 1;

/** The elements, or the attributes, that were met in one place. */
export class Tags<Place> {
  /** The tag that came first, the last time. */
  follower: Tag<Place> | undefined = undefined;
  private readonly known = new Map<string, Tag<Place>>();

  /** The one whose name starts here. */
  find(bytes: Buffer, view: DataView, at: number): Tag<Place> | undefined {
    if (this.known.size > MOST_TRIED) return this.known.get(nameAt(bytes, at) ?? '');
    for (const tag of this.known.values()) if (isAt(view, at, tag)) return tag;
    return undefined;
  }

  add(name: XmlName, place: Place): Tag<Place> {
    const { words, lastMask, size } = sought(name.qualified);
    const tag: Tag<Place> = { name, words, lastMask, size, place, follower: undefined, seenIn: 0 };
    this.known.set(name.qualified, tag);
    return tag;
  }
}
