import { isUtf8 } from 'node:buffer';
import { utf8, type Charset } from '@headrace/java-compat';
import { ContentWriter, DataLossError, type Content } from '@headrace/sdk';
import { PADDING } from '../batch/cells.ts';
import { MalformedRecordError } from '../errors.ts';
import { LF } from './marks.ts';

export const WINDOW_SIZE = 120 * 1024;
const LARGEST_RECORD = 120 * 1024 * 1024;
export const CELL_CAPACITY = 64 * 1024;

interface Workspace {
  readonly bytes: Buffer;
  readonly view: DataView;
  readonly cells: Int32Array;
}

/** Fresh memory costs page faults, and one-record FlowFiles would spend their time allocating. */
const idle: Workspace[] = [];

export const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** A moving stretch of UTF-8 content, copied so that a scanner may change it, with zeros after its end. */
export class InputWindow {
  bytes: Buffer;
  view: DataView;
  /** Scratch space for the cells of one batch. */
  cells: Int32Array;
  end = 0;
  isLast = false;
  /** Where the stretch starts in the content. */
  offset = 0;
  private readonly content: Content;
  private readonly size: number;
  private readonly reuses: boolean;
  private workspace: Workspace | undefined;

  /** Unless it `reuses` its memory, the bytes of each stretch stay as they are when it moves on. */
  constructor(content: Content, reuses: boolean) {
    this.content = content;
    this.size = content.size;
    this.reuses = reuses;
    this.workspace = idle.pop() ?? newWorkspace();
    ({ bytes: this.bytes, view: this.view, cells: this.cells } = this.workspace);
    this.load(WINDOW_SIZE);
  }

  /** Where the data starts in the first stretch: after any byte order mark. */
  get origin(): number {
    return this.bytes[0] === 0xef && this.bytes[1] === 0xbb && this.bytes[2] === 0xbf ? 3 : 0;
  }

  /** Moves so that `position` becomes 0. If it is 0 already, the stretch grows. */
  advance(position: number): void {
    if (position === 0 && this.end >= LARGEST_RECORD - 4) {
      throw this.malformed(0, 'The record is larger than 120 MB. Is a closing quote missing?');
    }
    this.offset += position;
    this.load(position === 0 ? Math.min(this.end * 4, LARGEST_RECORD) : WINDOW_SIZE);
  }

  /** Takes a stretch that another window has loaded and checked. */
  adopt(offset: number, stretch: Uint8Array): void {
    this.offset = offset;
    this.isLast = offset + stretch.length === this.size;
    this.makeRoom(stretch.length).set(stretch);
    this.endAt(stretch.length);
  }

  /** Gives the memory back for the next reader. One that is not released is merely collected. */
  release(): void {
    if (this.workspace) idle.push(this.workspace);
    this.workspace = undefined;
  }

  /** Counted only when a message needs it. */
  lineAt(position: number): number {
    let line = 1;
    for (const chunk of this.content.slice(0, this.offset + position).chunks()) {
      for (let at = chunk.indexOf(LF); at >= 0; at = chunk.indexOf(LF, at + 1)) line++;
    }
    return line;
  }

  malformed(position: number, problem: string): MalformedRecordError {
    return new MalformedRecordError(`Line ${this.lineAt(position)}: ${problem}`);
  }

  private load(wanted: number): void {
    const { offset, size, content } = this;
    let end = Math.min(wanted, size - offset);
    const bytes = this.makeRoom(end);
    (end === size ? content : content.slice(offset, offset + end)).copyTo(bytes, 0);
    this.isLast = offset + end === size;
    // The last character may be cut, so it is left for the next stretch.
    if (!this.isLast) for (let count = 0; count < 4 && (bytes[--end]! & 0xc0) === 0x80;) count++;
    this.endAt(end);
    if (!isUtf8(bytes.subarray(0, end))) throw this.notUtf8();
  }

  private makeRoom(size: number): Buffer {
    if (!this.reuses || size + PADDING > this.bytes.length) {
      this.bytes = Buffer.allocUnsafe(size + PADDING);
      this.view = viewOf(this.bytes);
    }
    return this.bytes;
  }

  private endAt(end: number): void {
    this.view.setFloat64(end, 0);
    this.view.setFloat64(end + 8, 0);
    this.end = end;
  }

  private notUtf8(): DataLossError {
    const decoded = Buffer.from(this.bytes.toString('utf8', 0, this.end));
    const line = this.lineAt(
      Math.max(
        decoded.findIndex((byte, at) => byte !== this.bytes[at]),
        0,
      ),
    );
    return new DataLossError(
      `Line ${line}: The content is not UTF-8. Convert it first, or set the reader's Character Set if it has one.`,
    );
  }
}

function newWorkspace(): Workspace {
  const bytes = Buffer.allocUnsafeSlow(WINDOW_SIZE + PADDING);
  return { bytes, view: viewOf(bytes), cells: new Int32Array(CELL_CAPACITY) };
}

/** A writer that never spills to disk. */
export const memoryWriter = (): ContentWriter =>
  new ContentWriter({
    budget: Infinity,
    createFile: () => {
      throw new Error('Content in memory has no file.');
    },
  });

export function asUtf8(content: Content, charset: Charset, newContent = memoryWriter): Content {
  if (charset === utf8) return content;
  const out = newContent();
  const decoder = charset.decoder();
  for (const chunk of content.chunks()) out.writeText(decoder.write(chunk));
  out.writeText(decoder.end());
  return out.finish();
}
