/** Matches one code point. */
export interface CharSet {
  /** For a RegExp with the `u` flag. */
  readonly source: string;
  /** What stands between the brackets, if it is a plain class. */
  readonly items?: string;
}

export type CaseFolding = 'none' | 'ascii' | 'unicode';

/** Valid inside and outside a class, and up to U+FFFF also without the `u` flag. */
export function escapeCode(code: number): string {
  if (code > 0xff) return `\\u{${code.toString(16)}}`;
  const character = String.fromCharCode(code);
  return /[A-Za-z]/.test(character) ? character : `\\x${code.toString(16).padStart(2, '0')}`;
}

export const setOf = (items: string): CharSet => ({ source: `[${items}]`, items });

export const anyCharacter: CharSet = setOf(String.raw`\s\S`);

export function complement({ source, items }: CharSet): CharSet {
  return { source: items === undefined ? `(?:(?!${source})[^])` : `[^${items}]` };
}

export function union(sets: readonly CharSet[]): CharSet {
  if (sets.length === 1) return sets[0]!;
  if (sets.every((set) => set.items !== undefined)) return setOf(sets.map((set) => set.items).join(''));
  // Through a lookahead, so that sets that overlap give a loop nothing to backtrack into.
  return { source: `(?:(?=${sets.map((set) => set.source).join('|')})[^])` };
}

export const intersection = (left: CharSet, right: CharSet): CharSet => ({
  source: `(?:(?=${left.source})${right.source})`,
});

/** Java maps one character to one, so "ß" has no capital. */
function mapCase(code: number, direction: 'toUpperCase' | 'toLowerCase'): number {
  if (code === 0x130 && direction === 'toLowerCase') return 0x69;
  const character = String.fromCodePoint(code);
  const mapped = character[direction]();
  return mapped.length === character.length ? mapped.codePointAt(0)! : code;
}

export function foldCode(code: number, folding: CaseFolding): number {
  if (folding === 'unicode') return mapCase(mapCase(code, 'toUpperCase'), 'toLowerCase');
  return folding === 'ascii' && code >= 0x41 && code <= 0x5a ? code + 0x20 : code;
}

type Cased = readonly [code: number, upper: number, folded: number];

const lastCased = { none: 0, ascii: 0x7a, unicode: 0x1e943 };
const casedLetters: Partial<Record<CaseFolding, Cased[]>> = {};

function findCased(folding: CaseFolding): Cased[] {
  const found: Cased[] = [];
  for (let code = 0x41; code <= lastCased[folding]; code++) {
    if (/\p{CWCM}/u.test(String.fromCodePoint(code)))
      found.push([code, mapCase(code, 'toUpperCase'), foldCode(code, folding)]);
  }
  return found;
}

export function rangeSet(low: number, high: number, folding: CaseFolding): CharSet {
  const inRange = (code: number): boolean => code >= low && code <= high;
  const single = low === high ? foldCode(low, folding) : -1;
  let items = low === high ? escapeCode(low) : `${escapeCode(low)}-${escapeCode(high)}`;
  for (const [code, upper, folded] of (casedLetters[folding] ??= findCased(folding))) {
    if (!inRange(code) && (folded === single || inRange(upper) || inRange(folded))) items += escapeCode(code);
  }
  return setOf(items);
}

const latin1 = String.fromCharCode(...Array.from({ length: 256 }, (_, code) => code));

/** The runs of Latin-1 characters that are in the set, each as its first and last code. */
export function latin1Runs({ source }: CharSet): [number, number][] {
  return Array.from(latin1.matchAll(new RegExp(`${source}+`, 'gu')), (run) => [
    run.index,
    run.index + run[0].length - 1,
  ]);
}
