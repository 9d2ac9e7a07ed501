import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const CLI = join(import.meta.dirname, '../dist/cli.js');

/** A folder holding `files`, in which the built command runs. */
export function workspace(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'headrace-cli-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));

  function write(name, content) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(
      join(folder, name),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
    );
  }
  for (const [name, content] of Object.entries(files)) write(name, content);

  function launch(args, { env = {}, input = '' } = {}) {
    const child = spawn(process.execPath, [CLI, ...args], {
      cwd: folder,
      env: { PATH: process.env.PATH, TZ: 'UTC', ...env },
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    child.stdin.end(input);
    const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
    return { child, done: ended.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
  }

  /** The text of every file under a directory, by relative path. */
  function read(directory) {
    const entries = readdirSync(join(folder, directory), { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    const paths = entries.map((entry) => join(entry.parentPath, entry.name));
    return Object.fromEntries(
      paths.map((path) => [relative(join(folder, directory), path), readFileSync(path, 'utf8')]),
    );
  }

  return { folder, write, read, launch, headrace: (args, options?) => launch(args, options).done };
}
