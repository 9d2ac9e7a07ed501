import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import { fstatSync, linkSync, rmSync } from 'node:fs';
import { extname, join } from 'node:path';
import { CHUNK_SIZE, Content, errorCode, makeDirectory, replaceFile, syncDirectory, syncFile } from '@headrace/sdk';
import type { Output } from 'headrace';
import { print } from './terminal.ts';

export type OutputWriter = (outputs: Iterable<Output>) => Promise<void>;

const STDOUT = 1;
const NEWLINE = 10;
const FILES_AT_ONCE = 32;
const LONGEST_NAME = 200;

/** `target` is a directory, `-` or `none`. The writer returns once the output is as safe as its target can make it. */
export function outputWriter(target: string, asJson: boolean): OutputWriter {
  if (target === 'none') return () => Promise.resolve();
  const format = asJson ? jsonLines : plainContents();
  if (target === '-') return (outputs) => toStdout(format(outputs));
  return (outputs) => toDirectory(target, outputs, asJson);
}

function jsonLine({ port, flowFile: { attributes, content } }: Output): string {
  const bytes = content.bytes();
  const body = isUtf8(bytes) ? { content: bytes.toString() } : { contentBase64: bytes.toString('base64') };
  return `${JSON.stringify({ port, attributes, ...body })}\n`;
}

function* jsonLines(outputs: Iterable<Output>): Generator<Buffer, void> {
  for (const output of outputs) yield Buffer.from(jsonLine(output));
}

/** One FlowFile comes out exactly as it is. Of several, each starts on a new line. */
function plainContents(): (outputs: Iterable<Output>) => Generator<Buffer, void> {
  let isMidLine = false;
  return function* (outputs) {
    for (const { flowFile } of outputs) {
      if (isMidLine) yield Buffer.of(NEWLINE);
      isMidLine = false;
      for (const chunk of flowFile.content.chunks()) {
        isMidLine = chunk.at(-1) !== NEWLINE;
        yield chunk;
      }
    }
    if (isMidLine && process.stdout.isTTY) yield Buffer.of(NEWLINE);
    isMidLine &&= !process.stdout.isTTY;
  };
}

async function toStdout(chunks: Iterable<Buffer>): Promise<void> {
  const pending: Buffer[] = [];
  let size = 0;
  for (const chunk of chunks) {
    pending.push(chunk);
    size += chunk.length;
    if (size < CHUNK_SIZE) continue;
    await print(pending.length === 1 ? pending.pop()! : Buffer.concat(pending.splice(0)));
    size = 0;
  }
  await print(Buffer.concat(pending));
  if (fstatSync(STDOUT).isFile()) await syncFile(STDOUT);
}

/** Text from a flow as one harmless file name. */
function safeName(text: string): string {
  const name = text.replace(/[\\/:*?"<>|\0-\x1f]/g, '_').replace(/^\.+$|^$/, '_');
  return Buffer.byteLength(name) > LONGEST_NAME ? name.slice(-LONGEST_NAME / 4) : name;
}

async function toDirectory(directory: string, outputs: Iterable<Output>, asJson: boolean): Promise<void> {
  const folders = new Set<string>();
  const writing: Promise<void>[] = [];
  for (const output of outputs) {
    const { port, flowFile } = output;
    const folder = join(directory, safeName(port));
    if (!folders.has(folder)) await Promise.all([...writing.splice(0), makeDirectory(folder)]);
    folders.add(folder);
    const name = safeName(flowFile.attribute('filename') ?? flowFile.uuid);
    writing.push(
      asJson
        ? addFile(folder, `${name}.json`, Content.from(jsonLine(output)))
        : addFile(folder, name, flowFile.content),
    );
    if (writing.length === FILES_AT_ONCE) await Promise.all(writing.splice(0));
  }
  await Promise.all(writing);
  await Promise.all([...folders].map(syncDirectory));
}

/** Never replaces a file: where the name is taken, the new one gets a unique part. */
async function addFile(folder: string, name: string, content: Content): Promise<void> {
  const extension = extname(name);
  const unique = join(folder, `${name.slice(0, name.length - extension.length)}-${randomUUID()}${extension}`);
  await replaceFile(unique, content);
  try {
    linkSync(unique, join(folder, name));
  } catch (error) {
    if (['EEXIST', 'EPERM', 'ENOTSUP'].includes(String(errorCode(error)))) return;
    throw error;
  }
  rmSync(unique);
}
