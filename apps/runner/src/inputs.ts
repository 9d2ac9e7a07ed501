import { closeSync, createReadStream, existsSync, fstatSync, mkdtempSync, openSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { UsageError } from '@headrace/engine';
import { CHUNK_SIZE, Content, ContentWriter, describeError, type ContentFile } from '@headrace/sdk';
import type { Dataflow } from 'headrace';
import { parsePairs, type FlagValues } from './command.ts';

const STREAM_IN_MEMORY = 16 * 1024 * 1024;

export const inputFlags = {
  input: { value: '[PORT=]FILE|-', multiple: true, help: 'Sends a file, or stdin, to an input port as one FlowFile.' },
  attribute: { value: 'KEY=VALUE', multiple: true, help: 'An attribute for every input.' },
} as const;

export async function enqueueInputs(dataflow: Dataflow, flags: FlagValues<typeof inputFlags>): Promise<void> {
  const attributes = parsePairs(flags.attribute, '--attribute');
  for (const input of flags.input) {
    const equals = existsSync(input) ? -1 : input.indexOf('=');
    const [port, file] = [equals < 0 ? undefined : input.slice(0, equals), input.slice(equals + 1)];
    const content = await readInput(file).catch((error: unknown) => {
      throw new UsageError(`Cannot read the input ${file}: ${describeError(error)}`);
    });
    dataflow.enqueue(content, {
      port,
      attributes: { filename: file === '-' ? 'stdin' : basename(file), ...attributes },
    });
  }
}

/** A large file is read in place, and stays open until the process ends. */
async function readInput(path: string): Promise<Content> {
  if (path === '-') return readStream(process.stdin);
  const descriptor = openSync(path, 'r');
  const stats = fstatSync(descriptor);
  if (!stats.isFile() || stats.size === 0) return readStream(createReadStream(path, { fd: descriptor }));
  const content = Content.fromFile({ path, descriptor, claimable: false }, 0, stats.size);
  if (stats.size > CHUNK_SIZE) return content;
  const bytes = content.bytes();
  closeSync(descriptor);
  return Content.from(bytes);
}

function readStream(stream: AsyncIterable<Uint8Array>): Promise<Content> {
  const createFile = (): ContentFile => {
    const folder = mkdtempSync(join(tmpdir(), 'headrace-'));
    process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
    const path = join(folder, 'input');
    return { path, descriptor: openSync(path, 'wx+'), claimable: false };
  };
  return new ContentWriter({ budget: STREAM_IN_MEMORY, createFile }).finishWith(stream);
}
