import { resolve } from 'node:path';
import { DataLossError, type FlowFile, type PerFlowFile } from '../index.ts';

const SEPARATOR = process.platform === 'win32' ? /[\\/:]/ : /\//;

export function checkFileName(name: string | undefined): string {
  if (name && name !== '.' && name !== '..' && !SEPARATOR.test(name)) return name;
  throw new DataLossError(
    `The filename ${JSON.stringify(name ?? '')} is not the name of a file. Put directories in the Directory property.`,
  );
}

const stepsUp = (path: string): number => path.split(SEPARATOR).filter((part) => part === '..').length;

/**
 * Compiles a property that names a path. A `..` counts only if the flow's author wrote it, not an attribute.
 * `finish` makes the text a path; a path on another machine needs its own.
 */
export function confinedPath(
  name: string,
  path: PerFlowFile<string>,
  finish: (text: string) => string = resolve,
): (flowFile: FlowFile) => string {
  let authorsSteps: number;
  try {
    authorsSteps = stepsUp(path());
  } catch {
    authorsSteps = 0;
  }
  let lastText: string | undefined;
  let lastPath = '';
  return (flowFile) => {
    const text = path(flowFile);
    if (text === lastText) return lastPath;
    if (text.trim() === '') throw new DataLossError(`${name} came out empty. Check the attributes that it uses.`);
    if (stepsUp(text) > authorsSteps) {
      throw new DataLossError(`${name} came out as "${text}", but an attribute may not lead out of it with "..".`);
    }
    lastPath = finish(text);
    lastText = text;
    return lastPath;
  };
}
