import { crc32 } from 'node:zlib';
import type { AttributeChanges, Content } from '@headrace/sdk';
import { formatPermissions } from '../files/file-attributes.ts';
import {
  type Pieces,
  ContentReader,
  extraFields,
  notZip,
  readZipDirectory,
  type ZipEntry,
  zip,
} from '@headrace/sdk/archives';
import { FORMATS } from './compression/formats.ts';
import { inflateRaw } from './compression/zlib-codecs.ts';
import { checkExpansion } from './expansion-limit.ts';
import { splitEntryName, timeAttribute, type Unpacked, type Unpacker, type UnpackOptions } from './unpacked.ts';
import { decryptAes, decryptClassic } from './zip-decryption.ts';

const UNIX_TIMES_FIELD = 0x5455;
const WINDOWS_TIMES_FIELD = 0x000a;
const AES_FIELD = 0x9901;
const WINDOWS_EPOCH = Date.UTC(1601, 0);
const OTHER_METHODS = new Map([
  [12, FORMATS.bzip2],
  [93, FORMATS.zstd],
  [95, FORMATS['xz-lzma2']],
]);

interface StoredEntry extends ZipEntry {
  readonly fields: ReadonlyMap<number, Buffer>;
  readonly data: Content;
}

function locate(reader: ContentReader, entry: ZipEntry): StoredEntry {
  // Entries may not share their data, as those of a bomb do.
  if (entry.offset < reader.position) throw notZip(`"${entry.name}" overlaps another entry`);
  reader.skip(entry.offset - reader.position);
  const header = reader.bytes(30);
  if (header.readUInt32LE(0) !== zip.LOCAL_HEADER) throw notZip(`"${entry.name}" is not where it should be`);
  reader.skip(header.readUInt16LE(26));
  // V8 is slow to add properties after a spread.
  return { fields: extraFields(reader.bytes(header.readUInt16LE(28))), data: reader.slice(entry.packedSize), ...entry };
}

function timesOf({ fields, dosTime }: StoredEntry): [modified: number, accessed?: number] {
  const windows = fields.get(WINDOWS_TIMES_FIELD);
  const unix = fields.get(UNIX_TIMES_FIELD);
  if (windows?.length === 32) {
    const at = (offset: number): number => Number(windows.readBigUInt64LE(offset) / 10_000n) + WINDOWS_EPOCH;
    return windows.readBigUInt64LE(16) === 0n ? [at(8)] : [at(8), at(16)];
  }
  if (unix === undefined || unix.length < 5 || !(unix[0]! & 1)) return [zip.fromDosTime(dosTime)];
  const modified = unix.readInt32LE(1) * 1000;
  return unix.length >= 9 && unix[0]! & 2 ? [modified, unix.readInt32LE(5) * 1000] : [modified];
}

function describe(entry: StoredEntry, { password }: UnpackOptions): AttributeChanges {
  const { filename, directory = '/' } = splitEntryName(entry.name);
  const { mode, flags, fields } = entry;
  const [modified, accessed] = timesOf(entry);
  return {
    filename,
    path: directory,
    'file.encryptionMethod': flags & zip.ENCRYPTED ? (fields.has(AES_FIELD) ? 'AES' : 'ZIP_STANDARD') : 'NONE',
    'file.size': entry.size,
    ...timeAttribute('file.lastModifiedTime', modified),
    ...timeAttribute('file.creationTime', modified),
    // With a password, NiFi writes neither.
    ...(!password && {
      'file.permissions': formatPermissions(mode),
      ...timeAttribute('file.lastAccessTime', accessed),
    }),
  };
}

function* decrypt(entry: StoredEntry, { password, newContent }: UnpackOptions): Generator<void, Content> {
  if (!password) throw new Error(`"${entry.name}" is encrypted. Set the Password.`);
  const aes = entry.fields.get(AES_FIELD);
  const writer = newContent();
  const pieces = aes
    ? decryptAes(entry.data, entry, password.reveal(), aes[4] ?? 0)
    : decryptClassic(entry.data, entry, password.reveal());
  for (const piece of pieces) yield writer.writeBytes(piece);
  return writer.finish();
}

async function expand(data: Content, entry: StoredEntry, options: UnpackOptions): Promise<Pieces> {
  const method = entry.fields.get(AES_FIELD)?.readUInt16LE(5) ?? entry.method;
  if (method === zip.DEFLATED) return inflateRaw(data);
  if (method === zip.STORED) {
    if (!(entry.flags & zip.SIZES_FOLLOW) || options.allowsStoredWithDescriptor || options.password)
      return data.chunks();
    throw new Error(`To read "${entry.name}", set Allow Stored Entries With Data Descriptor to true.`);
  }
  const format = OTHER_METHODS.get(method);
  if (!format) throw new Error(`"${entry.name}" uses the ZIP compression method ${method}. Pack it with deflate.`);
  return (await format.load()).decompress(data);
}

/** Expands all entries into one piece of content, since no entry may leave before the last has proved sound. */
export const unpackZip: Unpacker = async function* (archive, options) {
  const wanted = readZipDirectory(archive, options.charset).filter(
    ({ name }) => !name.endsWith('/') && options.filter.find(name),
  );
  checkExpansion(
    archive.size,
    wanted.reduce((total, { size }) => total + size, 0),
  );
  const reader = new ContentReader(archive, 'ZIP archive');
  const writer = options.newContent();
  const described: AttributeChanges[] = [];
  for (const listed of wanted) {
    const entry = locate(reader, listed);
    described.push(describe(entry, options));
    const data = entry.flags & zip.ENCRYPTED ? yield* decrypt(entry, options) : entry.data;
    const end = writer.size + entry.size;
    let crc = 0;
    for await (const piece of await expand(data, entry, options)) {
      if (writer.size + piece.length > end) throw notZip(`"${entry.name}" is larger than it claims`);
      if (piece.length > 0) crc = crc32(piece, crc);
      yield writer.writeBytes(piece);
    }
    // An AES entry has a signature in place of the checksum.
    const isSound = writer.size === end && (crc === entry.crc || entry.fields.has(AES_FIELD));
    if (!isSound) throw notZip(`the checksum or size of "${entry.name}" is wrong`);
  }
  const contents = new ContentReader(writer.finish(), 'ZIP archive');
  function* entries(): Generator<Unpacked, void> {
    for (const [index, attributes] of described.entries()) {
      yield { attributes, content: contents.slice(wanted[index]!.size) };
    }
  }
  return { count: wanted.length, entries: entries() };
};
