import { posix } from 'node:path';
import { DataLossError, type FlowFile, type PerFlowFile } from '@headrace/sdk';
import { checkFileName, confinedPath } from '@headrace/sdk/paths';
import type { Session } from './session.ts';

/** A control character could end a path or a command early, and a Windows server steps up at `..\`. */
// oxlint-disable-next-line no-control-regex
const STEERS = /[\x00\r\n]|(?:^|[\\/])\.\.\\|\\\.\.(?:$|\/)/;

function harmless(text: string): string {
  if (!STEERS.test(text)) return text;
  throw new DataLossError(
    `The remote path ${JSON.stringify(text)} has a line break, a NUL, or ".." beside a backslash.`,
  );
}

export const remotePath = (name: string, path: PerFlowFile<string>): ((flowFile: FlowFile) => string) =>
  confinedPath(name, path, harmless);

export function remoteName(name: string | undefined): string {
  return harmless(checkFileName(name));
}

export const isName = (name: string): boolean => !/^\.{0,2}$|\//.test(name) && !STEERS.test(name);

/** `..` is left for the server, which knows its links. */
export function absolute({ home }: Session, path: string): string {
  const parts = `${path.startsWith('/') ? '' : home}/${path}`.split('/');
  return `/${parts.filter((part) => part !== '' && part !== '.').join('/')}`;
}

export const within = (directory: string, name: string): string =>
  directory === '' || directory.endsWith('/') ? `${directory}${name}` : `${directory}/${name}`;

/** Returns the directories that it has made. */
export async function makeDirectories(session: Session, directory: string): Promise<string[]> {
  if (directory === '/' || (await session.stat(directory))) return [];
  const made = await makeDirectories(session, posix.dirname(directory));
  await session.makeDirectory(directory).catch(async (error: unknown) => {
    // Another upload may have been quicker.
    if (!(await session.stat(directory))) throw error;
  });
  return [...made, directory];
}

export const isPartialName = (name: string): boolean => /^\.headrace-[\da-f-]+\.part$/.test(name);
