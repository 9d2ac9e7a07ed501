import { fold, joinsWord } from './folding.ts';

const HASH_BITS = 21;
const UNKNOWN = 0;
const STANDS_ALONE = 1;

/** By code unit: one of the two above, or the one letter that it adds to a word's hash. */
const letters = new Uint16Array(0x10000);
let scratch = Buffer.allocUnsafeSlow(0);
let units = new Uint16Array(0);

/** Reading a typed array is several times as fast as reading a string that was cut and joined. */
function unitsOf(text: string): Uint16Array {
  if (text.length >= units.length) {
    scratch = Buffer.allocUnsafeSlow(text.length * 4 + 2);
    units = new Uint16Array(scratch.buffer);
  }
  scratch.write(text, 'utf16le');
  return units;
}

const mix = (hash: number, letter: number): number => (Math.imul(hash, 31) + letter) | 0;
const bitOf = (hash: number): number => Math.imul(hash, 0x9e3779b1) >>> (32 - HASH_BITS);

/** Marks are left out, so that an accented letter is one letter, composed or not. Undefined if it ends the word. */
function mixCharacter(hash: number, codePoint: number): number | undefined {
  const isUnit = codePoint < 0xd800 || (codePoint > 0xdfff && codePoint <= 0xffff);
  if (!joinsWord(codePoint)) {
    if (isUnit) letters[codePoint] = STANDS_ALONE;
    return undefined;
  }
  const plain = fold(codePoint).replace(/\p{M}/gu, '');
  if (isUnit && plain.length === 1) letters[codePoint] = plain.charCodeAt(0);
  let mixed = hash;
  for (let index = 0; index < plain.length; index++) mixed = mix(mixed, plain.charCodeAt(index));
  return mixed;
}

/** Tells where a whole-word match may start. Its bits fit the processor's cache, which the values do not. */
export class StartFilter {
  private readonly firstWords = new Int32Array(2 ** HASH_BITS / 32);
  /** For values that start with what is no part of a word: the first code unit, folded. */
  private readonly firstSigns = new Set<number>();

  add(value: string): void {
    const first = value.codePointAt(0)!;
    if (!joinsWord(first)) return void this.firstSigns.add(fold(first).charCodeAt(0));
    let hash = 0;
    for (const character of value) {
      const codePoint = character.codePointAt(0)!;
      const letter = letters[codePoint] ?? UNKNOWN;
      const mixed = letter > STANDS_ALONE ? mix(hash, letter) : mixCharacter(hash, codePoint);
      if (mixed === undefined) break;
      hash = mixed;
    }
    this.firstWords[bitOf(hash) >>> 5]! |= 1 << bitOf(hash);
  }

  /** Visits every place before `end` where a value starts, and few others. */
  forEachCandidate(text: string, end: number, followsWord: boolean, visit: (start: number) => void): void {
    const { firstWords, firstSigns } = this;
    const [codes, known, length, hasSigns] = [unitsOf(text), letters, text.length, firstSigns.size > 0];
    for (let at = 0; at < end;) {
      const start = at;
      let hash = 0;
      while (at < length) {
        const letter = known[codes[at]!]!;
        if (letter === STANDS_ALONE) break;
        if (letter !== UNKNOWN) {
          hash = mix(hash, letter);
          at++;
          continue;
        }
        const codePoint = text.codePointAt(at)!;
        const mixed = mixCharacter(hash, codePoint);
        if (mixed === undefined) break;
        hash = mixed;
        at += codePoint > 0xffff ? 2 : 1;
      }
      if (at > start) {
        const bit = bitOf(hash);
        if ((firstWords[bit >>> 5]! & (1 << bit)) !== 0 && (start > 0 || !followsWord)) visit(start);
      } else if (!hasSigns) at++;
      else {
        const codePoint = text.codePointAt(at)!;
        if (firstSigns.has(fold(codePoint).charCodeAt(0))) visit(at);
        at += codePoint > 0xffff ? 2 : 1;
      }
    }
  }
}
