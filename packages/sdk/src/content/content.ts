import { isUtf8 } from 'node:buffer';
import { readSync, writeSync } from 'node:fs';
import { Readable } from 'node:stream';
import { utf8, type Charset } from '@headrace/java-compat';

/** Content, or what becomes content. Text is stored as UTF-8. Bytes are kept, not copied, so never change them. */
export type ContentLike = Content | string | Uint8Array;

/** Turns content into a value and back. Declare one for a format, as a constant: it is also the cache key. */
export interface Codec<T> {
  parse(content: Content): T;
  format(value: T): ContentLike;
}

/** An open file that content is read from. Its owner keeps it open until the transaction ends. */
export interface ContentFile {
  readonly path: string;
  /** Undefined once the file is closed. */
  descriptor: number | undefined;
  /** Set while the file is a scratch file that nobody has claimed. */
  claimable: boolean;
}

/** Part of an open file. */
export interface FileRange {
  readonly descriptor: number;
  readonly start: number;
  readonly end: number;
}

export const CHUNK_SIZE = 256 * 1024;
const LARGEST_IN_MEMORY = 2 ** 31 - 1;

/**
 * The bytes of a FlowFile: immutable, complete and local, so reading is synchronous and repeatable. It is readable
 * until its transaction ends. Never change a buffer or a value that you get from it.
 */
export abstract class Content {
  /** Roughly how many bytes of memory this holds on to. The engine bounds its batches by it. */
  declare readonly weight: number;
  declare protected codec: Codec<unknown> | undefined;
  declare protected value: unknown;

  protected constructor(weight: number) {
    this.weight = weight;
    this.codec = undefined;
    this.value = undefined;
  }

  static get empty(): Content {
    return EMPTY;
  }

  static from(content: ContentLike): Content {
    if (typeof content === 'string') return new TextContent(content);
    if (content instanceof Content) return content;
    const bytes = Buffer.isBuffer(content) ? content : Buffer.from(content.buffer, content.byteOffset, content.length);
    return new BytesContent(bytes, 0, bytes.length);
  }

  /** Part of a buffer, without the cost of `subarray`. */
  static fromBytes(bytes: Buffer, start: number, end: number): Content {
    return new BytesContent(bytes, start, end);
  }

  /** Throws a data-loss error if the charset cannot hold the text. */
  static fromText(text: string, charset: Charset = utf8): Content {
    return charset === utf8 ? new TextContent(text) : Content.from(charset.encode(text));
  }

  /** A value that is formatted only if something reads its bytes; `as(codec)` gives it back as it is. */
  static fromValue<T>(value: T, codec: Codec<T>, weight = 256): Content {
    return new ValueContent(value, codec, weight);
  }

  static fromFile(file: ContentFile, start: number, end: number): Content {
    return new FileContent(file, start, end);
  }

  /** Joins a few parts without copying them. For many, use a `ContentWriter`. */
  static concat(parts: readonly Content[]): Content {
    return parts.length === 1 ? parts[0]! : new JoinedContent(parts);
  }

  abstract get size(): number;

  /** All of it at once. Use `chunks` for content that may be large. */
  abstract bytes(): Buffer;

  /** Copies all of it into `target`, which has room, and returns the number of bytes. */
  copyTo(target: Buffer, offset: number): number {
    return this.bytes().copy(target, offset);
  }

  /** The bytes in order, in non-empty pieces that are safe to keep. */
  *chunks(): Generator<Buffer, void> {
    const bytes = this.bytes();
    for (let start = 0; start < bytes.length; start += CHUNK_SIZE) yield bytes.subarray(start, start + CHUNK_SIZE);
  }

  /** Throws a data-loss error on bytes that are not valid in the charset. */
  text(charset: Charset = utf8): string {
    return charset.decode(this.bytes());
  }

  slice(start: number, end: number = this.size): Content {
    const bytes = this.bytes();
    return new BytesContent(bytes, Math.min(start, end, bytes.length), Math.min(end, bytes.length));
  }

  /** Parses at most once, however many steps in a row ask for the same codec. */
  as<T>(codec: Codec<T>): T {
    if (this.codec !== codec) {
      this.value = codec.parse(this);
      this.codec = codec;
    }
    return this.value as T;
  }

  /** Whether `as(codec)` would cost nothing. */
  isParsed(codec: Codec<unknown>): boolean {
    return this.codec === codec;
  }

  stream(): Readable {
    return Readable.from(this.chunks(), { objectMode: false });
  }

  /** Writes all of it at the file's current position. */
  writeTo(descriptor: number): void {
    for (const chunk of this.chunks()) writeFully(descriptor, chunk, chunk.length);
  }

  /**
   * If this is the whole of a scratch file, its path, for the first caller only, who may hard-link it in place of
   * copying it.
   */
  claimFile(): string | undefined {
    return undefined;
  }

  /** Where another thread can read it, if it is in a file that is still open. */
  fileRange(): FileRange | undefined {
    return undefined;
  }
}

export function writeFully(descriptor: number, bytes: Buffer, length: number): void {
  for (let written = 0; written < length;) written += writeSync(descriptor, bytes, written, length - written);
}

class BytesContent extends Content {
  declare private readonly buffer: Buffer;
  declare private readonly start: number;
  declare private readonly end: number;

  constructor(buffer: Buffer, start: number, end: number) {
    super(end - start);
    this.buffer = buffer;
    this.start = start;
    this.end = end;
  }

  get size(): number {
    return this.end - this.start;
  }

  bytes(): Buffer {
    return this.size === this.buffer.length ? this.buffer : this.buffer.subarray(this.start, this.end);
  }

  override copyTo(target: Buffer, offset: number): number {
    return this.buffer.copy(target, offset, this.start, this.end);
  }

  override text(charset: Charset = utf8): string {
    if (charset !== utf8) return super.text(charset);
    const text = this.buffer.toString(undefined, this.start, this.end);
    return text.includes('\ufffd') && !isUtf8(this.bytes()) ? super.text() : text;
  }
}

class TextContent extends Content {
  declare private readonly string: string;
  declare private encoded: Buffer | undefined;

  constructor(string: string) {
    super(string.length);
    this.string = string;
    this.encoded = undefined;
  }

  get size(): number {
    return this.encoded?.length ?? Buffer.byteLength(this.string);
  }

  bytes(): Buffer {
    return (this.encoded ??= Buffer.from(this.string));
  }

  override copyTo(target: Buffer, offset: number): number {
    return target.write(this.string, offset);
  }

  override text(charset: Charset = utf8): string {
    return charset === utf8 ? this.string : super.text(charset);
  }
}

class ValueContent<T> extends Content {
  declare private readonly original: T;
  declare private readonly format: Codec<T>;
  declare private formatted: Content | undefined;

  constructor(value: T, codec: Codec<T>, weight: number) {
    super(weight);
    this.value = this.original = value;
    this.codec = this.format = codec;
    this.formatted = undefined;
  }

  private get stored(): Content {
    return (this.formatted ??= Content.from(this.format.format(this.original)));
  }

  get size(): number {
    return this.stored.size;
  }

  bytes(): Buffer {
    return this.stored.bytes();
  }

  override copyTo(target: Buffer, offset: number): number {
    return this.stored.copyTo(target, offset);
  }

  override chunks(): Generator<Buffer, void> {
    return this.stored.chunks();
  }

  override text(charset?: Charset): string {
    return this.stored.text(charset);
  }
}

class FileContent extends Content {
  declare private readonly file: ContentFile;
  declare private readonly start: number;
  declare private readonly end: number;
  declare private whole: boolean;

  constructor(file: ContentFile, start: number, end: number) {
    // A step that parses this will hold it in memory.
    super(end - start);
    this.file = file;
    this.start = start;
    this.end = end;
    this.whole = start === 0;
  }

  get size(): number {
    return this.end - this.start;
  }

  bytes(): Buffer {
    return this.read(allocate(this.size), 0, this.start, this.end);
  }

  override copyTo(target: Buffer, offset: number): number {
    this.read(target, offset, this.start, this.end);
    return this.size;
  }

  override *chunks(): Generator<Buffer, void> {
    for (let start = this.start; start < this.end; start += CHUNK_SIZE) {
      const end = Math.min(start + CHUNK_SIZE, this.end);
      yield this.read(Buffer.allocUnsafe(end - start), 0, start, end);
    }
  }

  override slice(start: number, end: number = this.size): Content {
    const last = Math.min(end, this.size);
    const slice = new FileContent(this.file, this.start + Math.min(start, last), this.start + last);
    slice.whole = false;
    return slice;
  }

  override claimFile(): string | undefined {
    if (!this.whole || !this.file.claimable) return undefined;
    this.file.claimable = false;
    return this.file.path;
  }

  override fileRange(): FileRange | undefined {
    const { descriptor } = this.file;
    return descriptor === undefined ? undefined : { descriptor, start: this.start, end: this.end };
  }

  private read(target: Buffer, offset: number, start: number, end: number): Buffer {
    const { descriptor, path } = this.file;
    if (descriptor === undefined) {
      throw new Error('This content is gone, because its transaction has ended. Read it before acknowledging.');
    }
    for (let position = start; position < end;) {
      const count = readSync(descriptor, target, offset + position - start, end - position, position);
      if (count === 0) throw new Error(`${path} became shorter while it was being read.`);
      position += count;
    }
    return target;
  }
}

class JoinedContent extends Content {
  declare private readonly parts: readonly Content[];

  constructor(parts: readonly Content[]) {
    let weight = 0;
    let nested = false;
    for (const part of parts) {
      weight += part.weight;
      nested ||= part instanceof JoinedContent;
    }
    super(weight);
    // Kept flat, so that appending in a loop cannot overflow the stack.
    this.parts = nested ? parts.flatMap((part) => (part instanceof JoinedContent ? part.parts : part)) : parts;
  }

  get size(): number {
    let size = 0;
    for (const part of this.parts) size += part.size;
    return size;
  }

  bytes(): Buffer {
    const bytes = allocate(this.size);
    this.copyTo(bytes, 0);
    return bytes;
  }

  override copyTo(target: Buffer, offset: number): number {
    let position = offset;
    for (const part of this.parts) position += part.copyTo(target, position);
    return position - offset;
  }

  override *chunks(): Generator<Buffer, void> {
    for (const part of this.parts) yield* part.chunks();
  }

  override slice(start: number, end: number = this.size): Content {
    const kept: Content[] = [];
    let offset = 0;
    for (const part of this.parts) {
      const next = offset + part.size;
      if (next > start && offset < end) kept.push(part.slice(Math.max(start - offset, 0), end - offset));
      offset = next;
    }
    return Content.concat(kept);
  }
}

function allocate(size: number): Buffer {
  if (size > LARGEST_IN_MEMORY) throw new Error(`Content of ${size} bytes is too large to hold whole. Split it first.`);
  return Buffer.allocUnsafe(size);
}

const EMPTY = new BytesContent(Buffer.alloc(0), 0, 0);
