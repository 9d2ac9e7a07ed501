import type { Content } from '@headrace/sdk';
import { formatPermissions } from '../files/file-attributes.ts';
import { checkExpansion } from './expansion-limit.ts';
import { readTar, type TarEntry } from './tar.ts';
import { checkByReading, splitEntryName, timeAttribute, type Unpacked, type Unpacker } from './unpacked.ts';

/** The contents that hard links point at, by name. A link itself holds none. */
function linkTargets(entries: Iterable<TarEntry>): Map<string | undefined, Content | undefined> {
  const targets = new Map<string | undefined, Content | undefined>();
  for (const { header } of entries) if (header.type === 'Link') targets.set(header.linkpath, undefined);
  return targets;
}

export const unpackTar: Unpacker = (archive, { filter, allowsMissingEnd }) => {
  const targets = linkTargets(readTar(archive, allowsMissingEnd));
  return checkByReading(function* (): Generator<Unpacked, void> {
    let total = 0;
    for (const { header, content: own } of readTar(archive, allowsMissingEnd)) {
      const { path = '', mtime = 0 } = header;
      const content = header.type === 'Link' ? targets.get(header.linkpath) : own;
      if (targets.has(path)) targets.set(path, content);
      if (header.type === 'Directory' || header.type === 'GNUDumpDir' || !filter.find(path)) continue;
      if (content === undefined) {
        throw new Error(
          `"${path}" is a hard link to "${header.linkpath}", which is missing. Skip it with File Filter.`,
        );
      }
      checkExpansion(archive.size, (total += content.size));
      const { filename, directory = '' } = splitEntryName(path);
      const attributes = {
        filename,
        path: `${directory}/`,
        'file.permissions': () => formatPermissions(header.mode ?? 0),
        'file.owner': header.uname,
        'file.group': header.gname,
        'file.size': content.size,
        ...timeAttribute('file.lastModifiedTime', mtime),
        ...timeAttribute('file.creationTime', mtime),
        ...timeAttribute('file.lastMetadataChange', header.ctime),
        ...timeAttribute('file.lastAccessTime', header.atime),
      };
      yield { attributes, content };
    }
  });
};
