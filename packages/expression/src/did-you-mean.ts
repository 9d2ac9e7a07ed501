import { distance } from 'fastest-levenshtein';

/** ` Did you mean "x"?` for the closest candidate, or nothing if none is close. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  let best: string | undefined;
  let limit = Math.min(Math.max(2, word.length / 3), 4, word.length - 1);
  for (const candidate of candidates) {
    const edits = distance(word.toLowerCase(), candidate.toLowerCase());
    if (edits <= limit) [best, limit] = [candidate, edits - 0.5];
  }
  return best === undefined ? '' : ` Did you mean "${best}"?`;
}
