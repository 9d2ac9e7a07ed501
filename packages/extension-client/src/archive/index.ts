import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, open, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { errorCode, formatDataSize } from '@headrace/sdk';
import { extract, Parser, type ReadEntry } from 'tar';
import { ExtensionError } from '../errors.ts';
import { BUNDLE_MAIN, parseManifest, type BundleManifest } from '../manifest.ts';

export const MAX_ARCHIVE_SIZE = 256 * 2 ** 20;
const MAX_EXPANDED_SIZE = 2 ** 30;
const MAX_MANIFEST_SIZE = 2 ** 22;
const MAX_ENTRIES = 50_000;
const MANIFEST = 'package/package.json';

function faultOf({ path, type, size }: ReadEntry): string | undefined {
  const [top, ...below] = path.split('/');
  if (top !== 'package' || below.includes('..') || /[\\:]/.test(path)) return 'lies outside the folder "package"';
  if (type === 'Link' || type === 'SymbolicLink') return 'is a link';
  if (type !== 'File' && type !== 'Directory') return 'is not a plain file';
  if (path === MANIFEST && size > MAX_MANIFEST_SIZE) return `is larger than ${formatDataSize(MAX_MANIFEST_SIZE)}`;
  return undefined;
}

/** Reads a whole archive without writing anything. Throws unless it is a sound bundle. */
export async function inspectArchive(file: string): Promise<BundleManifest> {
  const paths = new Set<string>();
  const manifest: Buffer[] = [];
  let [entries, expandedSize, size] = [0, 0, 0];
  const input = createReadStream(file);
  await new Promise((resolve, reject) => {
    const refuse = (reason: string): void => reject(new ExtensionError(reason));
    const inspect = (entry: ReadEntry): void => {
      const fault = faultOf(entry);
      if (fault) refuse(`its entry ${JSON.stringify(entry.path)} ${fault}`);
      else if (++entries > MAX_ENTRIES) refuse(`it has more than ${MAX_ENTRIES} entries`);
      else if ((expandedSize += entry.size) > MAX_EXPANDED_SIZE)
        refuse(`it expands to more than ${formatDataSize(MAX_EXPANDED_SIZE)}`);
      else if (entry.path === MANIFEST) entry.on('data', (chunk) => manifest.push(chunk));
      else entry.resume();
      paths.add(entry.path);
    };
    const parser = new Parser({ strict: true, onReadEntry: inspect });
    parser.on('ignoredEntry', inspect).on('end', resolve);
    parser.on('error', (error: Error) => refuse(`it is damaged, or is no tarball (${error.message})`));
    input.on('error', reject).on('data', (chunk) => {
      if ((size += chunk.length) > MAX_ARCHIVE_SIZE) refuse(`it is larger than ${formatDataSize(MAX_ARCHIVE_SIZE)}`);
    });
    input.pipe(parser as unknown as NodeJS.WritableStream);
  }).finally(() => input.destroy());
  if (!paths.has(MANIFEST)) throw new ExtensionError(`it has no ${MANIFEST}`);
  const parsed = parseManifest(Buffer.concat(manifest).toString());
  if (!paths.has(`package/${BUNDLE_MAIN}`)) throw new ExtensionError(`it has no package/${BUNDLE_MAIN}`);
  return parsed;
}

async function syncFiles(folder: string): Promise<void> {
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const handle = await open(join(entry.parentPath, entry.name), 'r+');
    await handle.sync().finally(() => handle.close());
  }
}

/** Afterwards `folder` holds the whole bundle, or does not exist. Other processes may do the same at once. */
export async function expandArchive(file: string, folder: string): Promise<void> {
  await inspectArchive(file);
  const partial = `${folder}.${randomUUID()}.partial`;
  await mkdir(partial, { recursive: true });
  try {
    await extract({
      file,
      cwd: partial,
      strip: 1,
      strict: true,
      preserveOwner: false,
      filter(_path, entry) {
        entry.mode = (entry.mode ?? 0) & 0o100 ? 0o755 : 0o644;
        return true;
      },
    });
    await syncFiles(partial);
    await rename(partial, folder).catch((error: unknown) => {
      if (errorCode(error) !== 'ENOTEMPTY' && errorCode(error) !== 'EEXIST') throw error;
    });
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}
