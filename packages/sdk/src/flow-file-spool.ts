import type { ContentWriter } from './content/content-writer.ts';
import { CHUNK_SIZE, Content } from './content/content.ts';
import type { FlowFile } from './flow-file.ts';
import { SpooledAttributes } from './spooled-attributes.ts';

/** What a FlowFile costs in memory beside its content, generously. */
const OVERHEAD = 600;
const MEMORY_LIMIT = 48 * 1024 * 1024;
const MANY = 10_000;
const HEADER_SIZE = 10;

/**
 * Holds any number of FlowFiles, in order, in bounded memory: as they are while they fit, and then on disk. Those
 * come back with the same content, attributes and UUID, but as new identities. It lasts for one transaction.
 */
export class FlowFileSpool implements Iterable<FlowFile> {
  length = 0;
  private readonly newContent: () => ContentWriter;
  private readonly inMemory: FlowFile[] = [];
  private readonly sealed: Content[] = [];
  private attributes: SpooledAttributes | undefined;
  private writer: ContentWriter | undefined;
  private room: number;

  constructor(newContent: () => ContentWriter, memoryLimit = MEMORY_LIMIT) {
    this.newContent = newContent;
    this.room = memoryLimit;
  }

  push(flowFile: FlowFile): void {
    this.length++;
    if (this.room > 0) {
      this.room -= OVERHEAD + flowFile.content.weight;
      this.inMemory.push(flowFile);
      return;
    }
    // V8 lets its heap grow to a multiple of what stays alive, so many small ones are better off on disk too.
    if (this.inMemory.length > MANY) for (const earlier of this.inMemory.splice(0)) this.store(earlier);
    this.store(flowFile);
  }

  private store(flowFile: FlowFile): void {
    const writer = (this.writer ??= this.newContent());
    const attributes = (this.attributes ??= new SpooledAttributes()).encode(flowFile);
    writer.reserve(HEADER_SIZE);
    writer.position = writer.buffer.writeUInt32LE(Buffer.byteLength(attributes), writer.position);
    writer.position = writer.buffer.writeUIntLE(flowFile.size, writer.position, 6);
    writer.writeText(attributes);
    writer.write(flowFile.content);
  }

  *[Symbol.iterator](): Generator<FlowFile, void> {
    yield* this.inMemory;
    if (this.writer) this.sealed.push(this.writer.finish());
    this.writer = undefined;
    const decode = this.attributes?.decoder();
    for (const segment of this.sealed) yield* readSegment(segment, decode!);
  }
}

function* readSegment(
  segment: Content,
  decode: (attributes: string, content: Content) => FlowFile,
): Generator<FlowFile, void> {
  let window: Buffer = Buffer.alloc(0);
  let windowStart = 0;
  let position = 0;
  const take = (count: number): Content => {
    const start = position;
    position += count;
    if (count > CHUNK_SIZE) return segment.slice(start, position);
    if (position > windowStart + window.length) {
      windowStart = start;
      window = segment.slice(start, start + CHUNK_SIZE).bytes();
    }
    return Content.fromBytes(window, start - windowStart, position - windowStart);
  };
  for (const end = segment.size; position < end;) {
    const header = take(HEADER_SIZE).bytes();
    yield decode(take(header.readUInt32LE(0)).text(), take(header.readUIntLE(4, 6)));
  }
}
