import { CHUNK_SIZE, Content, writeFully, type ContentFile, type ContentLike } from './content.ts';

/** Where writers put what does not fit in memory. The engine has one for each transaction. */
export interface SpillSpace {
  /** How many more bytes unfinished writers may keep in memory, between them. Writers draw on it and give back. */
  budget: number;
  createFile(): ContentFile;
}

const NO_BYTES = Buffer.alloc(0);
const FIRST_BUFFER = 512;

/**
 * Builds content of any size in bounded memory. A format writer may fill `buffer` directly: call `reserve(n)`,
 * then read `buffer` and `position`, write up to `n` bytes, and move `position` past them.
 */
export class ContentWriter {
  buffer: Buffer = NO_BYTES;
  position = 0;
  private readonly space: SpillSpace;
  private parts: Content[] = [];
  private file: ContentFile | undefined = undefined;
  private flushed = 0;

  constructor(space: SpillSpace) {
    this.space = space;
  }

  get size(): number {
    return this.flushed + this.position;
  }

  /** Makes room for `count` bytes at `position`. It may replace `buffer` and change `position`. */
  reserve(count: number): void {
    if (this.position + count > this.buffer.length) this.grow(count);
  }

  writeByte(byte: number): void {
    this.reserve(1);
    this.buffer[this.position++] = byte;
  }

  writeText(text: string): void {
    if (text.length * 3 > CHUNK_SIZE) return this.writeBytes(Buffer.from(text));
    this.reserve(text.length * 3);
    this.position += this.buffer.write(text, this.position);
  }

  writeBytes(bytes: Uint8Array): void {
    if (bytes.length > CHUNK_SIZE) {
      for (let start = 0; start < bytes.length; start += CHUNK_SIZE)
        this.writeBytes(bytes.subarray(start, start + CHUNK_SIZE));
      return;
    }
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.position);
    this.position += bytes.length;
  }

  write(content: ContentLike): void {
    if (typeof content === 'string') return this.writeText(content);
    if (!(content instanceof Content)) return this.writeBytes(content);
    const { size } = content;
    if (size > CHUNK_SIZE) {
      for (const chunk of content.chunks()) this.writeBytes(chunk);
    } else {
      this.reserve(size);
      this.position += content.copyTo(this.buffer, this.position);
    }
  }

  /** Appends a stream, such as a response body, and finishes. */
  async finishWith(chunks: AsyncIterable<Uint8Array>): Promise<Content> {
    for await (const chunk of chunks) this.writeBytes(chunk);
    return this.finish();
  }

  /** Call it once; the writer is spent afterwards. One that is abandoned needs no clean-up. */
  finish(): Content {
    if (this.file !== undefined) {
      this.flush();
      return Content.fromFile(this.file, 0, this.flushed);
    }
    const last = Content.fromBytes(this.buffer, 0, this.position);
    if (this.flushed === 0) return last;
    this.space.budget += this.flushed;
    return Content.concat([...this.parts, last]);
  }

  private grow(count: number): void {
    const needed = this.position + count;
    if (needed <= CHUNK_SIZE) {
      const larger = Buffer.allocUnsafe(Math.min(CHUNK_SIZE, Math.max(needed, FIRST_BUFFER, this.buffer.length * 4)));
      if (this.position > 0) this.buffer.copy(larger, 0, 0, this.position);
      this.buffer = larger;
      return;
    }
    this.flush();
    if (count > this.buffer.length || this.buffer.length < CHUNK_SIZE) {
      this.buffer = Buffer.allocUnsafe(Math.max(count, CHUNK_SIZE));
    }
  }

  private flush(): void {
    if (this.file === undefined && this.position > this.space.budget) this.spill();
    if (this.file === undefined) {
      this.parts.push(Content.fromBytes(this.buffer, 0, this.position));
      this.space.budget -= this.position;
      this.buffer = NO_BYTES;
    } else {
      writeFully(this.file.descriptor!, this.buffer, this.position);
    }
    this.flushed += this.position;
    this.position = 0;
  }

  private spill(): void {
    this.file = this.space.createFile();
    for (const part of this.parts) part.writeTo(this.file.descriptor!);
    this.parts = [];
    this.space.budget += this.flushed;
  }
}
