/** A slot is three entries: a key's hash, and where its bytes start and end. */
const SLOT = 3;
const FIRST_SLOTS = 64;
const WIDE = 0xff;

/** An exact set of text, kept as bytes outside the heap: a Set takes several times the memory and ends at 2^24 keys. */
export class KeySet {
  private bytes = new Uint8Array(1024);
  /** It starts at 1, so that an end of 0 marks a free slot. */
  private used = 1;
  private slots = new Uint32Array(FIRST_SLOTS * SLOT);
  private count = 0;
  /** Unknown to the data, so that no input is slow by design. */
  private readonly seed = (Math.random() * 2 ** 32) | 0;

  /** False if it was there. */
  add(key: string): boolean {
    const start = this.used;
    const bytes = this.room(key.length * 3);
    let end = start;
    let hash = this.seed;
    for (let index = 0; index < key.length; index++) {
      const code = key.charCodeAt(index);
      hash = Math.imul(hash ^ code, 0x9e3779b1);
      hash ^= hash >>> 15;
      if (code >= WIDE) {
        bytes[end++] = WIDE;
        bytes[end++] = code >> 8;
      }
      bytes[end++] = code;
    }
    if (!this.place(hash >>> 0, start, end)) return false;
    this.used = end;
    if (++this.count * 2 * SLOT > this.slots.length) this.grow();
    return true;
  }

  private room(size: number): Uint8Array {
    if (this.used + size > this.bytes.length) {
      if (this.used + size >= 2 ** 32) throw new RangeError('The keys of this FlowFile exceed 4 GB. Split it first.');
      const larger = new Uint8Array(Math.min((this.used + size) * 2, 2 ** 32 - 1));
      larger.set(this.bytes.subarray(0, this.used));
      this.bytes = larger;
    }
    return this.bytes;
  }

  private place(hash: number, start: number, end: number): boolean {
    const { slots, bytes } = this;
    let at = (hash & (slots.length / SLOT - 1)) * SLOT;
    for (; slots[at + 2] !== 0; at = (at + SLOT) % slots.length) {
      if (slots[at] !== hash) continue;
      if (Buffer.compare(bytes.subarray(start, end), bytes.subarray(slots[at + 1], slots[at + 2])) === 0) return false;
    }
    slots[at] = hash;
    slots[at + 1] = start;
    slots[at + 2] = end;
    return true;
  }

  private grow(): void {
    const former = this.slots;
    this.slots = new Uint32Array(former.length * 2);
    for (let at = 0; at < former.length; at += SLOT)
      if (former[at + 2] !== 0) this.place(former[at]!, former[at + 1]!, former[at + 2]!);
  }
}
