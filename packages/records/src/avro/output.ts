import { viewOf } from '../scanning/input-window.ts';

const LONGEST_NUMBER = 10;
const SHORT_TEXT = 63;

/** A growing buffer of Avro's binary encoding. */
export class AvroOutput {
  bytes: Buffer = Buffer.allocUnsafe(512);
  view: DataView = viewOf(this.bytes);
  at = 0;
  /** Whether an array or a map says how many bytes it has, as in NiFi's bare datums. */
  sizesBlocks = false;

  reserve(count: number): void {
    if (this.at + count <= this.bytes.length) return;
    const larger = Buffer.allocUnsafe((this.at + count) * 2);
    this.bytes.copy(larger, 0, 0, this.at);
    this.view = viewOf((this.bytes = larger));
  }

  /** What was written, valid until the next write. */
  take(): Buffer {
    const written = this.bytes.subarray(0, this.at);
    this.at = 0;
    return written;
  }

  byte(byte: number): void {
    this.reserve(1);
    this.bytes[this.at++] = byte;
  }

  long(value: number | bigint): void {
    this.reserve(LONGEST_NUMBER);
    const { bytes } = this;
    if (typeof value === 'bigint') {
      let rest = (value << 1n) ^ (value >> 63n);
      for (; rest >= 0x80n; rest >>= 7n) bytes[this.at++] = Number(rest & 0x7fn) | 0x80;
      bytes[this.at++] = Number(rest);
      return;
    }
    // The sign is kept apart, as doubling a large number would round it.
    let rest = value < 0 ? -value - 1 : value;
    let group = ((rest & 0x3f) << 1) | (value < 0 ? 1 : 0);
    for (rest = Math.floor(rest / 64); rest > 0; rest = Math.floor(rest / 128)) {
      bytes[this.at++] = group | 0x80;
      group = rest & 0x7f;
    }
    bytes[this.at++] = group;
  }

  /** Ends an array or a map, whose items were written from `start` on. */
  endItems(start: number, count: number): void {
    if (count > 0) {
      const end = this.at;
      this.long(this.sizesBlocks ? -count : count);
      if (this.sizesBlocks) this.long(end - start);
      const head = this.at - end;
      this.reserve(head);
      this.bytes.copyWithin(start + head, start, this.at).copyWithin(start, this.at, this.at + head);
    }
    this.byte(0);
  }

  float(value: number): void {
    this.reserve(4);
    this.view.setFloat32((this.at += 4) - 4, value, true);
  }

  double(value: number): void {
    this.reserve(8);
    this.view.setFloat64((this.at += 8) - 8, value, true);
  }

  fixed(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.at);
    this.at += bytes.length;
  }

  sized(bytes: Uint8Array): void {
    this.long(bytes.length);
    this.fixed(bytes);
  }

  string(text: string): void {
    if (text.length <= SHORT_TEXT) {
      this.reserve(text.length + 1);
      const { bytes, at } = this;
      let seen = 0;
      for (let index = 0; index < text.length; index++) seen |= bytes[at + 1 + index] = text.charCodeAt(index);
      if (seen < 0x80) {
        bytes[at] = text.length * 2;
        this.at += text.length + 1;
        return;
      }
    }
    const size = Buffer.byteLength(text);
    this.long(size);
    this.reserve(size);
    this.at += this.bytes.write(text, this.at);
  }
}
