import { deflateRawSync } from 'node:zlib';
import { CHUNK_SIZE, type Content, type ContentWriter } from '../index.ts';
import { blocksOf } from './codec.ts';
import { DeflateChain } from './deflate.ts';
import * as zip from './zip-format.ts';

/** Deflate can make data a little larger, so an entry switches to ZIP64 somewhat below the limit. */
const LARGEST_PLAIN_ENTRY = 0xf0000000;
const LONGEST_NAME = 0xffff;
const ZIP64_VERSION = 45;
const NO_BYTES = Buffer.alloc(0);

type Width = 2 | 4 | 8;

/** Returns a function that writes little-endian numbers of these widths in bytes. */
function layout<const Widths extends readonly Width[]>(
  ...widths: Widths
): (...values: { -readonly [Index in keyof Widths]: number }) => Buffer {
  const size = widths.reduce((sum: number, width) => sum + width, 0);
  return (...values) => {
    const bytes = Buffer.allocUnsafe(size);
    for (let index = 0, at = 0; at < size; index++) {
      const value = values[index]!;
      if (widths[index] === 8) at = bytes.writeBigUInt64LE(BigInt(value), at);
      else at = widths[index] === 4 ? bytes.writeUInt32LE(value, at) : bytes.writeUInt16LE(value, at);
    }
    return bytes;
  };
}

const localHeader = layout(4, 2, 2, 2, 4, 4, 4, 4, 2, 2);
const localZip64Field = layout(2, 2, 8, 8);
const dataDescriptor = layout(4, 4, 4, 4);
const largeDataDescriptor = layout(4, 4, 8, 8);
const directoryEntry = layout(4, 2, 2, 2, 2, 4, 4, 4, 4, 2, 2, 2, 2, 2, 4, 4);
const directoryZip64Field = layout(2, 2, 8, 8, 8);
const zip64End = layout(4, 8, 2, 2, 8, 8, 8, 8, 8);
const zip64Locator = layout(4, 4, 8, 4);
const directoryEnd = layout(4, 4, 2, 2, 4, 4, 2);

/** Writes a ZIP archive front to back, synchronously, so that a bin need not keep its FlowFiles. */
export class ZipWriter {
  private readonly writer: ContentWriter;
  private readonly level: number;
  private readonly time = zip.toDosTime(new Date());
  /** The central directory, by entry name. */
  private readonly directory = new Map<string, Buffer>();

  constructor(writer: ContentWriter, level: number) {
    this.writer = writer;
    this.level = level;
  }

  /** Returns why it cannot take the entry, if it cannot. */
  add(name: string, content: Content): Error | undefined {
    const nameBytes = Buffer.from(name);
    if (nameBytes.length > LONGEST_NAME) return new Error('The name is too long for a ZIP entry.');
    if (this.directory.has(name)) return new Error(`The archive already has "${name}". Give each its own filename.`);
    const { writer } = this;
    const { size } = content;
    const offset = writer.size;
    const isLarge = size > LARGEST_PLAIN_ENTRY;
    const needsZip64 = isLarge || offset >= zip.OVERFLOW;
    const kind = [needsZip64 ? ZIP64_VERSION : 20, zip.SIZES_FOLLOW | zip.UTF8_NAME, zip.DEFLATED, this.time] as const;

    const [unknown, localExtra] = isLarge ? [zip.OVERFLOW, localZip64Field(zip.ZIP64_FIELD, 16, 0, 0)] : [0, NO_BYTES];
    writer.writeBytes(localHeader(zip.LOCAL_HEADER, ...kind, 0, unknown, unknown, nameBytes.length, localExtra.length));
    writer.writeBytes(nameBytes);
    writer.writeBytes(localExtra);
    const dataStart = writer.size;
    const crc = this.deflate(content);
    const packedSize = writer.size - dataStart;
    writer.writeBytes((isLarge ? largeDataDescriptor : dataDescriptor)(zip.DATA_DESCRIPTOR, crc, packedSize, size));

    const extra = needsZip64 ? directoryZip64Field(zip.ZIP64_FIELD, 24, size, packedSize, offset) : NO_BYTES;
    const plain = (value: number): number => (needsZip64 ? zip.OVERFLOW : value);
    const sizes = [plain(packedSize), plain(size), nameBytes.length, extra.length] as const;
    const entry = directoryEntry(zip.DIRECTORY_ENTRY, ZIP64_VERSION, ...kind, crc, ...sizes, 0, 0, 0, 0, plain(offset));
    this.directory.set(name, Buffer.concat([entry, nameBytes, extra]));
    return undefined;
  }

  end(): void {
    const { writer } = this;
    const start = writer.size;
    for (const entry of this.directory.values()) writer.writeBytes(entry);
    const end = writer.size;
    const count = this.directory.size;
    if (count >= 0xffff || end >= zip.OVERFLOW) {
      writer.writeBytes(zip64End(zip.ZIP64_END, 44, ZIP64_VERSION, ZIP64_VERSION, 0, count, count, end - start, start));
      writer.writeBytes(zip64Locator(zip.ZIP64_LOCATOR, 0, end, 1));
    }
    const shortCount = Math.min(count, 0xffff);
    const extent = [Math.min(end - start, zip.OVERFLOW), Math.min(start, zip.OVERFLOW)] as const;
    writer.writeBytes(directoryEnd(zip.DIRECTORY_END, 0, shortCount, shortCount, ...extent, 0));
  }

  /** Returns the CRC. */
  private deflate(content: Content): number {
    const chain = new DeflateChain(content.size, this.level);
    for (const block of blocksOf(content, CHUNK_SIZE)) this.writer.writeBytes(deflateRawSync(block, chain.next(block)));
    return chain.crc;
  }
}
