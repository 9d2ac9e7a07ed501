// What masking knows of characters. Both tables fill as characters are met.

const PLANE = 0x10000;
/** Scripts that put no spaces between words, so that a word may start or end anywhere. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const IN_WORD = /[\p{L}\p{N}\p{M}_]/u;

const JOINS = 1;
const STANDS_ALONE = 2;

/** For characters that fold to a single code unit, that unit. Otherwise 0. */
export const simpleFolds = new Uint16Array(PLANE);
const folds: (string | undefined)[] = [];
const kinds = new Uint8Array(17 * PLANE);

/** One spelling for all that differ only in case, or in whether accents are composed: `ß`, `SS` and `ss`. */
export function fold(codePoint: number): string {
  let folded = folds[codePoint];
  if (folded === undefined) {
    const character = String.fromCodePoint(codePoint);
    // Lower-casing the Turkish İ would leave its dot behind.
    folded = character === 'İ' ? 'i' : character.toLowerCase().toUpperCase().toLowerCase().normalize('NFD');
    folds[codePoint] = folded;
    if (codePoint < PLANE && folded.length === 1) simpleFolds[codePoint] = folded.charCodeAt(0);
  }
  return folded;
}

/** Whether the character makes one word with its neighbours of the same kind. */
export function joinsWord(codePoint: number): boolean {
  if (kinds[codePoint] === 0) {
    const character = String.fromCodePoint(codePoint);
    kinds[codePoint] = IN_WORD.test(character) && !UNSPACED.test(character) ? JOINS : STANDS_ALONE;
  }
  return kinds[codePoint] === JOINS;
}
