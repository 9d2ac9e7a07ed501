import { constants, crc32, deflateRawSync } from 'node:zlib';
import type { Content, ContentWriter } from '../index.ts';
import * as zip from './zip-format.ts';

/** A little-endian number, and its width in bytes. */
type Field = readonly [value: number, width: 2 | 4 | 8];

/** Deflate can make data a little larger, so an entry switches to ZIP64 somewhat below the limit. */
const LARGEST_PLAIN_ENTRY = 0xf0000000;
const LONGEST_NAME = 0xffff;
const LAST_BLOCK = Buffer.from([3, 0]);

function pack(...fields: Field[]): Buffer {
  const bytes = Buffer.alloc(fields.reduce((size, [, width]) => size + width, 0));
  let offset = 0;
  for (const [value, width] of fields) {
    bytes.writeUIntLE(value, offset, Math.min(width, 6));
    offset += width;
  }
  return bytes;
}

const zip64Field = (...values: number[]): Buffer =>
  pack([zip.ZIP64_FIELD, 2], [values.length * 8, 2], ...values.map((value): Field => [value, 8]));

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
    const describe = (crc: number, packedSize: number, plainSize: number, extra: Buffer): Buffer =>
      pack(
        [needsZip64 ? 45 : 20, 2],
        [zip.SIZES_FOLLOW | zip.UTF8_NAME, 2],
        [zip.DEFLATED, 2],
        [this.time, 4],
        [crc, 4],
        [extra.length > 0 ? zip.OVERFLOW : packedSize, 4],
        [extra.length > 0 ? zip.OVERFLOW : plainSize, 4],
        [nameBytes.length, 2],
        [extra.length, 2],
      );

    const localExtra = isLarge ? zip64Field(0, 0) : pack();
    writer.writeBytes(
      Buffer.concat([pack([zip.LOCAL_HEADER, 4]), describe(0, 0, 0, localExtra), nameBytes, localExtra]),
    );
    const dataStart = writer.size;
    const crc = this.deflate(content);
    const packedSize = writer.size - dataStart;
    writer.writeBytes(pack([zip.DATA_DESCRIPTOR, 4], [crc, 4], [packedSize, isLarge ? 8 : 4], [size, isLarge ? 8 : 4]));

    const extra = needsZip64 ? zip64Field(size, packedSize, offset) : pack();
    const start = pack([zip.DIRECTORY_ENTRY, 4], [45, 2]);
    const place = pack([0, 2], [0, 2], [0, 2], [0, 4], [needsZip64 ? zip.OVERFLOW : offset, 4]);
    this.directory.set(name, Buffer.concat([start, describe(crc, packedSize, size, extra), place, nameBytes, extra]));
    return undefined;
  }

  end(): void {
    const { writer } = this;
    const start = writer.size;
    for (const entry of this.directory.values()) writer.writeBytes(entry);
    const end = writer.size;
    const count = this.directory.size;
    if (count >= 0xffff || end >= zip.OVERFLOW) {
      const totals: Field[] = [count, count, end - start, start].map((value) => [value, 8]);
      writer.writeBytes(pack([zip.ZIP64_END, 4], [44, 8], [45, 2], [45, 2], [0, 8], ...totals));
      writer.writeBytes(pack([zip.ZIP64_LOCATOR, 4], [0, 4], [end, 8], [1, 4]));
    }
    const shortCount: Field = [Math.min(count, 0xffff), 2];
    const extent: Field[] = [end - start, start].map((value) => [Math.min(value, zip.OVERFLOW), 4]);
    writer.writeBytes(pack([zip.DIRECTORY_END, 4], [0, 4], shortCount, shortCount, ...extent, [0, 2]));
  }

  /** Flushed pieces, each primed with the end of the one before, add up to one deflate stream. Returns the CRC. */
  private deflate(content: Content): number {
    const options = { level: this.level, finishFlush: constants.Z_SYNC_FLUSH };
    let crc = 0;
    let dictionary: Buffer | undefined;
    for (const chunk of content.chunks()) {
      crc = crc32(chunk, crc);
      this.writer.writeBytes(deflateRawSync(chunk, { ...options, dictionary }));
      dictionary = chunk.subarray(-32_768);
    }
    this.writer.writeBytes(LAST_BLOCK);
    return crc;
  }
}
