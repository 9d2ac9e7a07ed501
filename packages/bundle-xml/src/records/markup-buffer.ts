import { Form, type ByteColumn, type Words } from '@headrace/records';
import { escapeText } from '@headrace/records/xml';

const USUAL_SIZE = 128 * 1024;
/** For text up to this length, a loop is faster than a call into Node. */
const SHORT_TEXT = 16;

/** The bytes of text that need no closer look. 0xef starts U+FFFE and U+FFFF. */
const IS_PLAIN = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte >= 0x20 && byte !== 0xef && !'&<>'.includes(String.fromCharCode(byte))),
);

/** XML as UTF-8. Unlike content, its end can be taken back, by lowering `length`. */
export class MarkupBuffer {
  length = 0;
  private bytes = Buffer.alloc(0);
  private view = new DataView(this.bytes.buffer);

  get isFull(): boolean {
    return this.length > USUAL_SIZE / 2;
  }

  /** Empties it. The bytes are good until more is added. */
  take(): Buffer {
    const taken = this.bytes.subarray(0, this.length);
    this.length = 0;
    if (this.bytes.length > USUAL_SIZE) this.resize(USUAL_SIZE);
    return taken;
  }

  add({ words, size }: Words): void {
    this.reserve(size + 8);
    const { view, length } = this;
    for (let index = 0; index < words.length; index++) view.setFloat64(length + index * 8, words[index]!, true);
    this.length = length + size;
  }

  addLine(indentation: number): void {
    this.reserve(indentation + 1);
    const { bytes } = this;
    bytes[this.length++] = 0x0a;
    for (let left = indentation; left > 0; left--) bytes[this.length++] = 0x20;
  }

  addText(text: string): void {
    if (text.length > SHORT_TEXT) return this.addEscaped(text);
    this.reserve(text.length * 2);
    const { bytes } = this;
    let at = this.length;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code < 0x80 ? IS_PLAIN[code] === 0 : code > 0x7ff) return this.addEscaped(text);
      if (code >= 0x80) bytes[at++] = 0xc0 | (code >> 6);
      bytes[at++] = code < 0x80 ? code : 0x80 | (code & 0x3f);
    }
    this.length = at;
  }

  /** Copies a cell that is its own text. For any other, it adds nothing and returns false. */
  addCell({ cells, offset, stride, source }: ByteColumn, row: number): boolean {
    const start = cells[offset + row * stride]!;
    const entry = cells[offset + row * stride + 1]!;
    const form = entry & Form.MASK;
    if (form !== Form.bare && form !== Form.plain) return false;
    const end = entry >> Form.BITS;
    this.reserve(end - start);
    const { bytes } = this;
    const from = source.bytes;
    let at = this.length;
    for (let index = start; index < end; index++) if (IS_PLAIN[(bytes[at++] = from[index]!)] === 0) return false;
    this.length = at;
    return true;
  }

  private addEscaped(text: string): void {
    // Bytes are quicker to check than text, and most text needs no change.
    const end = this.encode(text);
    const { bytes } = this;
    let at = this.length;
    while (at < end && IS_PLAIN[bytes[at]!] === 1) at++;
    this.length = at === end ? end : this.encode(escapeText(text));
  }

  /** Puts the text after `length`, and returns where it ends. */
  private encode(text: string): number {
    this.reserve(text.length < USUAL_SIZE ? text.length * 3 : Buffer.byteLength(text));
    return this.length + this.bytes.write(text, this.length);
  }

  private reserve(count: number): void {
    if (this.length + count > this.bytes.length)
      this.resize(Math.max(this.length + count, this.bytes.length * 2, USUAL_SIZE));
  }

  private resize(size: number): void {
    const bytes = Buffer.allocUnsafeSlow(size);
    this.bytes.copy(bytes, 0, 0, this.length);
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer);
  }
}
