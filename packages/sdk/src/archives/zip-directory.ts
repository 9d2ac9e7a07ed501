import type { Charset } from '@headrace/java-compat';
import { DataLossError, type Content } from '../index.ts';
import { ContentReader } from './content-reader.ts';
import * as zip from './zip-format.ts';

export interface ZipEntry {
  readonly name: string;
  readonly flags: number;
  readonly method: number;
  readonly dosTime: number;
  readonly crc: number;
  readonly size: number;
  readonly packedSize: number;
  /** Of its local header. */
  readonly offset: number;
  /** Zero unless the archive was made on Unix. */
  readonly mode: number;
}

const MOST_ENTRIES = 1_000_000;
const END_SIZE = 22;
const LONGEST_COMMENT = 0xffff;
const UNICODE_NAME_FIELD = 0x7075;
const UNIX = 3;

export const notZip = (what: string): Error => new Error(`The content is not a ZIP archive, or is damaged: ${what}.`);

export function extraFields(bytes: Buffer): Map<number, Buffer> {
  const fields = new Map<number, Buffer>();
  for (let at = 0, end; at + 4 <= bytes.length; at = end) {
    end = at + 4 + bytes.readUInt16LE(at + 2);
    fields.set(bytes.readUInt16LE(at), bytes.subarray(at + 4, end));
  }
  return fields;
}

/** The start and end of the central directory. */
function locateDirectory(reader: ContentReader): [number, number] {
  const tailStart = (reader.position = Math.max(reader.size - END_SIZE - LONGEST_COMMENT, 0));
  const tail = reader.bytes(reader.remaining);
  let at = tail.length - END_SIZE;
  while (at >= 0 && tail.readUInt32LE(at) !== zip.DIRECTORY_END) at--;
  if (at < 0) throw notZip('it has no directory');
  // The entries of a later archive that lost its directory would be dropped.
  if (tail.includes('PK\x03\x04', at + END_SIZE + tail.readUInt16LE(at + 20)))
    throw notZip('part of another follows it');
  if (at < 20 || tail.readUInt32LE(at - 20) !== zip.ZIP64_LOCATOR) return [tail.readUInt32LE(at + 16), tailStart + at];
  reader.position = 0;
  reader.skip(Number(tail.readBigUInt64LE(at - 12)));
  const end = reader.position;
  return [Number(reader.bytes(56).readBigUInt64LE(48)), end];
}

/** The entries in the order in which their data stands. */
export function readZipDirectory(content: Content, charset: Charset): ZipEntry[] {
  const reader = new ContentReader(content, 'ZIP archive');
  const [start, end] = locateDirectory(reader);
  const entries: ZipEntry[] = [];
  for (reader.position = start; reader.position < end;) {
    const header = reader.bytes(46);
    if (header.readUInt32LE(0) !== zip.DIRECTORY_ENTRY) throw notZip('its directory is wrong');
    if (entries.length === MOST_ENTRIES) throw new DataLossError('The archive has over a million entries. Split it.');
    const flags = header.readUInt16LE(8);
    const rawName = reader.bytes(header.readUInt16LE(28));
    const fields = extraFields(reader.bytes(header.readUInt16LE(30)));
    reader.skip(header.readUInt16LE(32));
    const utf8Name = flags & zip.UTF8_NAME ? rawName : fields.get(UNICODE_NAME_FIELD)?.subarray(5);
    let wideAt = -8;
    const [size, packedSize, offset] = [24, 20, 42].map((at) => {
      const wide = header.readUInt32LE(at) === zip.OVERFLOW ? fields.get(zip.ZIP64_FIELD) : undefined;
      return wide ? Number(wide.readBigUInt64LE((wideAt += 8))) : header.readUInt32LE(at);
    }) as [number, number, number];
    entries.push({
      name: utf8Name?.toString() ?? decodeName(rawName, charset),
      flags,
      method: header.readUInt16LE(10),
      dosTime: header.readUInt32LE(12),
      crc: header.readUInt32LE(16),
      mode: header[5] === UNIX ? header.readUInt16LE(40) : 0,
      size,
      packedSize,
      offset,
    });
  }
  return entries.sort((a, b) => a.offset - b.offset);
}

function decodeName(bytes: Buffer, charset: Charset): string {
  try {
    return charset.decode(bytes);
  } catch (cause) {
    throw new DataLossError(`Cannot read the entry name "${bytes.toString()}". Set Filename Character Set.`, { cause });
  }
}
