// A key is twice a symbol, plus one if the suffix there rises: if it is smaller than the next. A valley is a suffix that
// rises after one that does not. The loops reckon with these bits, as a branch on them would often be mispredicted.

const valleyBit = (keys: Int32Array, at: number): number => keys[at]! & ~keys[at - 1]! & 1;

/** Turns symbols into keys in place, and returns where the suffixes with each key start in the order. */
function toKeys(text: Int32Array, alphabet: number): Int32Array {
  const starts = new Int32Array(2 * alphabet + 1);
  for (let at = text.length - 1, following = 0; at >= 0; at--) {
    const doubled = 2 * text[at]!;
    text[at] = following = doubled + ((doubled - following) >>> 31);
    starts[following + 1]!++;
  }
  for (let key = 1; key < starts.length; key++) starts[key]! += starts[key - 1]!;
  return starts;
}

function findValleys(keys: Int32Array): Int32Array {
  const valleys = new Int32Array((keys.length >> 1) + 1);
  let count = 0;
  for (let at = 1; at < keys.length; at++) {
    valleys[count] = at;
    count += valleyBit(keys, at);
  }
  return valleys.subarray(0, count);
}

/** Derives the order of the falling suffixes from that of the valleys, and then that of the rising ones. */
function induce(keys: Int32Array, starts: Int32Array, valleys: Int32Array, sorted: Int32Array): void {
  const { length } = keys;
  const next = starts.slice(1);
  sorted.fill(0);
  for (let index = valleys.length - 1; index >= 0; index--) sorted[--next[keys[valleys[index]!]!]!] = valleys[index]!;
  for (let key = 0; key < next.length; key++) next[key] = starts[key + (key & 1)]!;
  sorted[next[keys[length - 1]!]!++] = length - 1;
  for (let index = 0; index < length; index++) {
    const at = sorted[index]! - 1;
    if (at < 0) continue;
    const key = keys[at]!;
    if ((key & 1) === 0) sorted[next[key]!++] = at;
  }
  for (let index = length - 1; index >= 0; index--) {
    const at = sorted[index]! - 1;
    if (at < 0) continue;
    const key = keys[at]!;
    if ((key & 1) === 1) sorted[--next[key]!] = at;
  }
}

/** Whether the keys are the same from two valleys up to the next. */
function sameStretch(keys: Int32Array, one: number, other: number): boolean {
  const room = keys.length - Math.max(one, other);
  for (let offset = 0; offset < room && keys[one + offset] === keys[other + offset]; offset++) {
    if (offset > 0 && valleyBit(keys, one + offset) === 1) return true;
  }
  return false;
}

/** Moves the valleys to the front. */
function keepValleys(keys: Int32Array, sorted: Int32Array): void {
  for (let index = 0, count = 0; index < sorted.length; index++) {
    const at = (sorted[count] = sorted[index]!);
    if (at > 0) count += valleyBit(keys, at);
  }
}

/** `byStretch` has the valleys in the order of their stretches. Their ranks make a shorter text, which settles ties. */
function sortValleys(keys: Int32Array, valleys: Int32Array, byStretch: Int32Array): Int32Array {
  // No two valleys are neighbours.
  const ranks = new Int32Array((keys.length >> 1) + 1);
  let rank = 0;
  for (let index = 1; index < byStretch.length; index++) {
    if (!sameStretch(keys, byStretch[index - 1]!, byStretch[index]!)) rank++;
    ranks[byStretch[index]! >> 1] = rank;
  }
  if (rank + 1 >= valleys.length) return byStretch.slice();
  return pick(valleys, suffixArray(pick(ranks, valleys, 1), rank + 1), 0);
}

function pick(values: Int32Array, places: Int32Array, shift: number): Int32Array {
  const picked = new Int32Array(places.length);
  for (let index = 0; index < places.length; index++) picked[index] = values[places[index]! >> shift]!;
  return picked;
}

/** The starts of all suffixes in order, by induced sorting in linear time. Overwrites `text`, whose symbols are below `alphabet`. */
export function suffixArray(text: Int32Array, alphabet: number): Int32Array {
  const sorted = new Int32Array(text.length);
  if (text.length < 2) return sorted;
  const starts = toKeys(text, alphabet);
  const valleys = findValleys(text);
  induce(text, starts, valleys, sorted);
  keepValleys(text, sorted);
  induce(text, starts, sortValleys(text, valleys, sorted.subarray(0, valleys.length)), sorted);
  return sorted;
}
