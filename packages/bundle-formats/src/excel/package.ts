import { posix } from 'node:path';
import { crc32, inflateRawSync } from 'node:zlib';
import { utf8 } from '@headrace/java-compat';
import { MalformedRecordError } from '@headrace/records';
import { XmlScanner } from '@headrace/records/xml';
import { Content } from '@headrace/sdk';
import { readZipDirectory, zip, type ZipEntry } from '@headrace/sdk/archives';

const LARGEST_PART = 1024 ** 3;
const OLD_FORMAT = 'd0cf11e0';

export interface Relationship {
  readonly id: string;
  /** The last word of its URI, such as `worksheet`. */
  readonly kind: string;
  /** The name of a part, or an external address. */
  readonly target: string;
}

/** Stops at each start tag. */
export function* startTags(content: Content | undefined): Generator<XmlScanner, void> {
  const scanner = content && new XmlScanner(content, 'refuse');
  for (let token; (token = scanner?.next());) if (token === 'start') yield scanner!;
}

/** The ZIP archive of XML parts that an XLSX file is. */
export class OfficePackage {
  private readonly content: Content;
  private readonly entries: ReadonlyMap<string, ZipEntry>;

  constructor(content: Content) {
    const magic = content.slice(0, 4).bytes().toString('hex');
    if (magic === OLD_FORMAT)
      throw new MalformedRecordError('This is an XLS file, or has a password. Save it as XLSX without one.');
    if (!magic.startsWith('504b')) throw new MalformedRecordError('The content is not an XLSX workbook.');
    this.content = content;
    this.entries = new Map(
      readZipDirectory(content, utf8).map((entry) => [entry.name.replaceAll('\\', '/').toLowerCase(), entry]),
    );
  }

  part(name: string | undefined): Content | undefined {
    const entry = this.entries.get(name?.toLowerCase() ?? '');
    if (entry === undefined) return undefined;
    if (entry.size > LARGEST_PART) throw new MalformedRecordError(`The workbook's part ${name} is larger than 1 GB.`);
    const header = this.content.slice(entry.offset, entry.offset + 30).bytes();
    const start = entry.offset + 30 + header.readUInt16LE(26) + header.readUInt16LE(28);
    const packed = this.content.slice(start, start + entry.packedSize).bytes();
    const size = entry.size + 64;
    const bytes =
      entry.method === zip.STORED ? packed : inflateRawSync(packed, { maxOutputLength: size, chunkSize: size });
    if (crc32(bytes) !== entry.crc) throw new MalformedRecordError(`The workbook's part ${name} is damaged.`);
    return Content.from(bytes);
  }

  /** Of a part, or with the empty name of the package. */
  relationships(name: string): Relationship[] {
    const { dir, base } = posix.parse(name);
    return Array.from(startTags(this.part(posix.join(dir, '_rels', `${base}.rels`))), (tag) => {
      const target = tag.attribute('Target') ?? '';
      return {
        id: tag.attribute('Id') ?? '',
        kind: posix.basename(tag.attribute('Type') ?? ''),
        target: tag.attribute('TargetMode') === 'External' ? target : posix.resolve('/', dir, target).slice(1),
      };
    });
  }
}
