import { CHUNK_SIZE, Content } from '../index.ts';

/** The most that a name, an attribute or any other field of a binary format may take. */
const LARGEST_FIELD = 64 * 1024 * 1024;

/** Reads the fields of a binary format from content of any size, a window at a time. */
export class ContentReader {
  position = 0;
  readonly size: number;
  private readonly content: Content;
  private readonly format: string;
  private window: Buffer = Buffer.alloc(0);
  private windowStart = 0;

  constructor(content: Content, format: string) {
    this.content = content;
    this.format = format;
    this.size = content.size;
  }

  get remaining(): number {
    return this.size - this.position;
  }

  /** Up to `count` bytes, without moving on. */
  peek(count: number): Buffer {
    const { position } = this;
    const end = Math.min(position + count, this.size);
    if (position < this.windowStart || end > this.windowStart + this.window.length) {
      this.window = this.content.slice(position, Math.min(position + Math.max(count, CHUNK_SIZE), this.size)).bytes();
      this.windowStart = position;
    }
    return this.window.subarray(position - this.windowStart, end - this.windowStart);
  }

  skip(count: number): void {
    this.expect(count);
    this.position += count;
  }

  bytes(count: number): Buffer {
    this.expect(count);
    if (count > LARGEST_FIELD) throw new Error(`The ${this.format} has a field above 64 MB at byte ${this.position}.`);
    const bytes = this.peek(count);
    this.position += count;
    return bytes;
  }

  /** The next bytes as content. Many stay where they are. */
  slice(count: number): Content {
    if (count <= CHUNK_SIZE) return Content.from(this.bytes(count));
    this.skip(count);
    return this.content.slice(this.position - count, this.position);
  }

  private expect(count: number): void {
    if (count >= 0 && count <= this.remaining) return;
    throw new Error(`The ${this.format} is cut short or damaged: it wants ${count} bytes at byte ${this.position}.`);
  }
}
