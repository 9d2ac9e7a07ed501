import { isUtf8 } from 'node:buffer';
import { TextDecoder } from 'node:util';
import type { Batch } from './batch-source.ts';

const LINE_FEED = 0x0a;
const UTF16_MARKS: Readonly<Record<string, string>> = { fffe: 'utf-16le', feff: 'utf-16be' };
const LONGEST_LINE = 256 * 1024 * 1024;

/** The lines of each chunk, without their ends. A line that is not UTF-8 stays bytes. */
export async function* lineBatches(chunks: AsyncIterable<Buffer>): AsyncGenerator<Batch> {
  let unfinished: Buffer[] = [];
  let unfinishedSize = 0;
  let isFirst = true;

  function linesUpTo(last: Buffer): Batch {
    let bytes = unfinishedSize > 0 ? Buffer.concat([...unfinished, last]) : last;
    if (isFirst && bytes.toString('hex', 0, 3) === 'efbbbf') bytes = bytes.subarray(3);
    isFirst = false;
    if (isUtf8(bytes)) return splitLines(bytes.toString());
    return splitLines(bytes.toString('latin1'))
      .map((line) => Buffer.from(line, 'latin1'))
      .map((line) => (isUtf8(line) ? line.toString() : line));
  }

  for await (const chunk of fromUtf16(chunks)) {
    const end = chunk.lastIndexOf(LINE_FEED) + 1;
    if (end > 0) {
      const lines = linesUpTo(chunk.subarray(0, end));
      [unfinished, unfinishedSize] = [[], 0];
      yield lines;
    }
    unfinished.push(chunk.subarray(end));
    unfinishedSize += chunk.length - end;
    if (unfinishedSize > LONGEST_LINE) throw new Error(`A line is longer than ${LONGEST_LINE / 1024 ** 2} MB.`);
  }
  if (unfinishedSize > 0) yield linesUpTo(Buffer.alloc(0));
}

/** Recodes input that starts with UTF-16's byte order mark, and passes any other on. */
async function* fromUtf16(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let decoder: TextDecoder | null | undefined;
  for await (const chunk of chunks) {
    if (decoder === undefined) {
      const encoding = UTF16_MARKS[chunk.toString('hex', 0, 2)];
      decoder = encoding ? new TextDecoder(encoding, { fatal: true }) : null;
    }
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
  // Throws if the input ends within a character.
  decoder?.decode();
}

function splitLines(text: string): string[] {
  const lines = text.split(text.includes('\r') ? /\r?\n/ : '\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}
