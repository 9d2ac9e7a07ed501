import type { Content, ContentWriter } from '@headrace/sdk';
import { Header } from 'tar/header';
import { Pax } from 'tar/pax';
import { ContentReader } from '@headrace/sdk/archives';

const BLOCK = 512;
const ZEROS = Buffer.alloc(2 * BLOCK);

const paddingAfter = (size: number): number => (BLOCK - (size % BLOCK)) % BLOCK;

export class TarWriter {
  private readonly writer: ContentWriter;

  constructor(writer: ContentWriter) {
    this.writer = writer;
  }

  add(path: string, content: Content, mtime: Date, mode = 0o644): void {
    const { size } = content;
    const header = new Header({ path, size, mtime, mode, uid: 0, gid: 0, type: 'File' });
    if (header.encode()) this.writer.writeBytes(new Pax({ path, size, mtime }).encode());
    this.writer.writeBytes(header.block!);
    this.writer.write(content);
    this.writer.writeBytes(ZEROS.subarray(0, paddingAfter(size)));
  }

  end(): void {
    this.writer.writeBytes(ZEROS);
  }
}

export interface TarEntry {
  readonly header: Header;
  readonly content: Content;
}

const textBeforeNul = (bytes: Buffer): string => bytes.toString().replace(/\0.*/s, '');

/** The names among extended records. The library reads line by line, and so drops one that holds a line break. */
function namesIn(records: Buffer): Record<string, string> {
  const names: Record<string, string> = {};
  for (let at = 0, length; (length = parseInt(records.toString('latin1', at, at + 20), 10)) > 0; at += length) {
    const [, key, name] = /^\d+ (path|linkpath)=([^\0]+)\n$/.exec(records.toString('utf8', at, at + length)) ?? [];
    if (key && name) names[key] = name;
  }
  return names;
}

/** Every entry but those that only extend a header. Contents are slices, so nothing is copied. */
export function* readTar(content: Content, allowsMissingEnd: boolean): Generator<TarEntry, void> {
  const reader = new ContentReader(content, 'tar archive');
  let extension: Pax | undefined;
  let hasEnded = false;
  while (reader.remaining > 0) {
    const start = reader.position;
    const block = reader.bytes(BLOCK);
    const header = new Header(block, 0, extension);
    // One of the two end blocks is enough, and some programs write no more.
    hasEnded = header.nullBlock;
    // Reading on after the end finds the entries of archives that were joined.
    if (hasEnded) continue;
    if (!header.cksumValid) throw new Error(`The content is not a tar archive, or is damaged at byte ${start}.`);
    const size = header.size ?? 0;
    if (header.type === 'ExtendedHeader' || header.type === 'OldExtendedHeader') {
      const records = reader.bytes(size);
      if (records.includes(' GNU.sparse.')) throw new Error('The tar archive has a sparse file. Pack it without -S.');
      extension = Object.assign(Pax.parse(records.toString(), extension), namesIn(records));
    } else if (header.type === 'NextFileHasLongPath') {
      (extension ??= new Pax({})).path = textBeforeNul(reader.bytes(size));
    } else if (header.type === 'NextFileHasLongLinkpath') {
      (extension ??= new Pax({})).linkpath = textBeforeNul(reader.bytes(size));
    } else if (header.type === 'GlobalExtendedHeader') {
      reader.skip(size);
    } else {
      if (header.type === 'SparseFile') throw new Error('The tar archive has a sparse file. Pack it without -S.');
      // The library takes owners only from POSIX headers, and puts a prefix even before an extended name.
      header.uname ??= textBeforeNul(block.subarray(265, 297));
      header.gname ??= textBeforeNul(block.subarray(297, 329));
      header.path = extension?.path ?? header.path;
      header.linkpath = extension?.linkpath ?? header.linkpath;
      extension = undefined;
      yield { header, content: reader.slice(size) };
    }
    reader.skip(paddingAfter(size));
  }
  if (extension) throw new Error('The tar archive is cut short: its last entry is missing.');
  if (!hasEnded && !allowsMissingEnd) {
    throw new Error(
      'The tar archive is cut short: it has no end block. If it is whole, set Allow Tar Without End Block.',
    );
  }
}
