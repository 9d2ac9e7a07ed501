import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { HeadraceError } from '@headrace/sdk';

/** `configured` if it is given, or else `name` on the PATH. */
export function findProgram(name: string, configured: string | undefined, missing: string): string {
  const candidates = configured
    ? [configured]
    : (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));
  const found = candidates.flatMap((path) => [path, `${path}.exe`]).find((path) => existsSync(path));
  if (found === undefined) throw new HeadraceError('missing-dependency', missing);
  return found;
}

/** Runs an installer or a compiler to its end. If it fails, the error is `failure` and what it said last. */
export async function runTool(program: string, args: readonly string[], failure: string): Promise<void> {
  try {
    await promisify(execFile)(program, args, { maxBuffer: Infinity });
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    throw new HeadraceError('missing-dependency', `${failure}: ${(stderr || message).trim().slice(-3000)}`);
  }
}
