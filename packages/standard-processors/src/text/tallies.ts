import { isBlank } from '@headrace/java-compat';

/** Takes the pieces of one text in order, and says how many things start in each. */
export type Tally = (piece: string) => number;

/** Bits: the first says that a character is part of a run, the second that it lets one go on. */
const [SEPARATOR, VISIBLE, OTHER_SPACE] = [0, 1, 2];
const LAST_SPACE = 0x3000;

function occurrences(text: string, part: string): number {
  let count = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) count++;
  return count;
}

const isEnding = (character: string): boolean => character === '\n' || character === '\r';

/** A line ends with LF, CR or CR LF. */
export function lineTally(): Tally {
  let last = '\n';
  return (piece) => {
    if (piece === '') return 0;
    const startsLine = last === '\n' || (last === '\r' && !piece.startsWith('\n'));
    const returns = occurrences(piece, '\r');
    const endings = occurrences(piece, '\n') + (returns && returns - occurrences(piece, '\r\n'));
    last = piece.at(-1)!;
    return Number(startsLine) + endings - Number(isEnding(last));
  };
}

/** Leaves out line endings. */
export const characterTally = (): Tally => (piece) =>
  piece.length - occurrences(piece, '\n') - occurrences(piece, '\r');

/** For the runs of characters between `separators` that hold more than white space. */
export function runTallies(separators: string): () => Tally {
  const kinds = new Uint8Array(0x10000).fill(VISIBLE);
  for (let code = 0; code <= LAST_SPACE; code++) if (isBlank(String.fromCharCode(code))) kinds[code] = OTHER_SPACE;
  for (const separator of separators) kinds[separator.charCodeAt(0)] = SEPARATOR;
  return () => {
    const state = { inRun: 0 };
    return (piece) => countRuns(piece, kinds, state);
  };
}

/** It has no branch, as the CPU cannot foresee where runs end. */
function countRuns(piece: string, kinds: Uint8Array, state: { inRun: number }): number {
  let count = 0;
  let inRun = state.inRun | 0;
  for (let index = 0, { length } = piece; index < length; index++) {
    const kind = kinds[piece.charCodeAt(index)]!;
    count = (count + (kind & VISIBLE & ~inRun)) | 0;
    inRun = (kind & VISIBLE) | (inRun & (kind >> 1));
  }
  state.inRun = inRun;
  return count;
}
