import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { FileServer } from '../../../test/servers/file-servers.ts';

export const LONG_AGO = new Date('2024-03-05T10:20:30Z');

/** A new directory in the server's home, seen from this side. `name` is its remote path. */
export function remoteFolder({ home }: FileServer, files: Record<string, string | Uint8Array> = {}) {
  const path = mkdtempSync(join(home, 'folder-'));
  chmodSync(path, 0o777);
  function write(name: string, content: string | Uint8Array, time = LONG_AGO) {
    const file = join(path, name);
    mkdirSync(dirname(file), { recursive: true });
    chmodSync(dirname(file), 0o777);
    writeFileSync(file, content);
    utimesSync(file, time, time);
  }
  for (const [name, content] of Object.entries(files)) write(name, content);
  const contents = () =>
    Object.fromEntries(
      readdirSync(path, { recursive: true })
        .map((name) => join(path, name))
        .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile())
        .map((file) => [relative(path, file), readFileSync(file, 'utf8')]),
    );
  return { path, name: basename(path), write, contents };
}
