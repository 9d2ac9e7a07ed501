import { Content } from '@headrace/sdk';

const NO_BYTES: Buffer = Buffer.alloc(0);

/** Finds the lines of content of any size, without decoding it. A line ends with LF, CR or CR LF. */
export class LineScanner {
  /** The current line, with its ending. */
  start = 0;
  end = 0;
  endingLength = 0;
  private readonly content: Content;
  private readonly chunks: Iterator<Buffer, void>;
  private chunk = NO_BYTES;
  private chunkStart = 0;
  /** The chunk, a character for each byte, since searching a string costs a fraction of searching a Buffer. */
  private characters = '';
  /** The next of each in the chunk, or its length. */
  private lineFeed = -1;
  private carriageReturn = -1;

  constructor(content: Content) {
    this.content = content;
    this.chunks = content.chunks();
  }

  /** Moves to the next line, if there is one. */
  advance(): boolean {
    this.start = this.end;
    do {
      const from = Math.max(this.start - this.chunkStart, 0);
      if (this.lineFeed < from) this.lineFeed = this.find('\n', from);
      if (this.carriageReturn < from) this.carriageReturn = this.find('\r', from);
      const ending = Math.min(this.lineFeed, this.carriageReturn);
      if (ending < this.characters.length) {
        const position = this.chunkStart + ending;
        this.endingLength = ending === this.carriageReturn && this.hasLineFeedAt(ending + 1) ? 2 : 1;
        this.end = position + this.endingLength;
        return true;
      }
    } while (this.load());
    this.end = this.chunkStart + this.characters.length;
    this.endingLength = 0;
    return this.end > this.start;
  }

  /** Any part of the content. What lies in the chunk at hand is not read again. */
  slice(start: number, end: number): Content {
    const { chunk, chunkStart } = this;
    if (start < chunkStart || end > chunkStart + chunk.length) return this.content.slice(start, end);
    return Content.fromBytes(chunk, start - chunkStart, end - chunkStart);
  }

  private find(character: string, from: number): number {
    const index = this.characters.indexOf(character, from);
    return index < 0 ? this.characters.length : index;
  }

  private hasLineFeedAt(index: number): boolean {
    return index < this.chunk.length ? this.chunk[index] === 0x0a : this.load() && this.chunk[0] === 0x0a;
  }

  private load(): boolean {
    const next = this.chunks.next();
    if (next.done) return false;
    this.chunkStart += this.chunk.length;
    this.chunk = next.value;
    this.characters = this.chunk.toString('latin1');
    this.lineFeed = this.carriageReturn = -1;
    return true;
  }
}
