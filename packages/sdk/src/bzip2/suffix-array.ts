/** The starts of all suffixes of `text`, in order, by induced sorting in linear time. Symbols are below `alphabet`. */
export function suffixArray(text: Int32Array, alphabet: number): Int32Array {
  const { length } = text;
  const sorted = new Int32Array(length);
  if (length < 2) return sorted;

  /** Whether a suffix is smaller than the next. A valley is one that is, after one that is not. */
  const rises = new Uint8Array(length);
  const bucketEnds = new Int32Array(alphabet + 1);
  for (let at = length - 2; at >= 0; at--) {
    rises[at] = text[at] === text[at + 1] ? rises[at + 1]! : Number(text[at]! < text[at + 1]!);
  }
  for (let at = 0; at < length; at++) bucketEnds[text[at]! + 1]!++;
  for (let symbol = 0; symbol < alphabet; symbol++) bucketEnds[symbol + 1]! += bucketEnds[symbol]!;

  function induce(seeds: Int32Array): void {
    sorted.fill(-1);
    let next = bucketEnds.slice(1);
    for (let index = seeds.length - 1; index >= 0; index--) sorted[--next[text[seeds[index]!]!]!] = seeds[index]!;
    next = bucketEnds.slice(0, -1);
    sorted[next[text[length - 1]!]!++] = length - 1;
    for (let index = 0; index < length; index++) {
      const at = sorted[index]! - 1;
      if (at >= 0 && rises[at] === 0) sorted[next[text[at]!]!++] = at;
    }
    next = bucketEnds.slice(1);
    for (let index = length - 1; index >= 0; index--) {
      const at = sorted[index]! - 1;
      if (at >= 0 && rises[at] === 1) sorted[--next[text[at]!]!] = at;
    }
  }

  const valleyNumber = new Int32Array(length).fill(-1);
  const starts = new Int32Array(length >> 1);
  let count = 0;
  for (let at = 1; at < length; at++) if (rises[at]! > rises[at - 1]!) starts[(valleyNumber[at] = count++)] = at;
  const valleys = starts.subarray(0, count);
  induce(valleys);

  function sameStretch(one: number, other: number): boolean {
    if (one + 1 === count || other + 1 === count) return false;
    const size = valleys[one + 1]! - valleys[one]!;
    if (size !== valleys[other + 1]! - valleys[other]!) return false;
    for (let at = 0; at <= size; at++) if (text[valleys[one]! + at] !== text[valleys[other]! + at]) return false;
    return true;
  }

  // The stretches between valleys are now in order. Their ranks make a shorter text, whose order is that of the valleys.
  const ranks = new Int32Array(count);
  let rankCount = 0;
  for (let index = 0, previous = -1; index < length; index++) {
    const valley = valleyNumber[sorted[index]!]!;
    if (valley < 0) continue;
    if (previous < 0 || !sameStretch(previous, valley)) rankCount++;
    ranks[(previous = valley)] = rankCount - 1;
  }
  induce(suffixArray(ranks, rankCount).map((valley) => valleys[valley]!));
  return sorted;
}
