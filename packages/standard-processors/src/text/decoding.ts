import type { Charset, ChunkDecoder } from '@headrace/java-compat';
import { isDataLoss, property, type Content } from '@headrace/sdk';

export const characterSet = property.charset('Character Set', {
  description: 'The encoding of the content.',
  default: 'UTF-8',
});

/** The start of some content, for a look at it. */
export interface Excerpt {
  readonly text: string;
  /** Set if the text has U+FFFD in place of bytes that are not valid. */
  readonly fault: unknown;
}

/** A character that the limit cuts through is left out. */
export function readExcerpt(content: Content, limit: number, charset: Charset): Excerpt {
  const isCut = content.size > limit;
  try {
    return {
      text: isCut ? charset.decoder().write(content.slice(0, limit).bytes()) : content.text(charset),
      fault: undefined,
    };
  } catch (fault) {
    if (!isDataLoss(fault)) throw fault;
    const decoder = charset.looseDecoder();
    return { text: decoder.write(content.slice(0, limit).bytes()) + (isCut ? '' : decoder.end()), fault };
  }
}

/** Each line with its ending, which is LF, CR or CR LF. */
export function splitLines(text: string): string[] {
  if (text.includes('\r')) return text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g)!;
  const lines: string[] = [];
  for (let start = 0, end; start < text.length; start = end) {
    end = text.indexOf('\n', start) + 1 || text.length;
    lines.push(text.slice(start, end));
  }
  return lines;
}

export function withoutEnding(line: string): string {
  let end = line.length;
  if (line.charCodeAt(end - 1) === 0x0a) end--;
  if (end > 0 && line.charCodeAt(end - 1) === 0x0d) end--;
  return line.slice(0, end);
}

export interface LineBatch {
  readonly lines: readonly string[];
  /** It ends with the last line of the content. */
  readonly isLast: boolean;
}

/** V8 gives longer strings pages of their own, which are slow to get and to free. */
const PIECE_SIZE = 32 * 1024;

export function* piecesOf(content: Content): Generator<Buffer, void> {
  for (const chunk of content.chunks())
    for (let start = 0; start < chunk.length; start += PIECE_SIZE) yield chunk.subarray(start, start + PIECE_SIZE);
}

/** The lines of content of any size, a piece's worth at a time. Throws at a line of more than `longest` characters. */
export function* lineBatches(content: Content, decoder: ChunkDecoder, longest = Infinity): Generator<LineBatch, void> {
  // The latest line is held back: it may go on in the next chunk, or turn out to be the last.
  let held = '';
  let isHeldOpen = true;
  for (const chunk of piecesOf(content)) {
    const text = decoder.write(chunk);
    const continues: boolean = isHeldOpen && !/[\r\n]/.test(text);
    const lines: string[] = continues ? [held + text] : splitLines(held + text);
    checkLengths(lines, longest);
    held = lines.pop() ?? '';
    isHeldOpen = continues || !/[\r\n]/.test(held);
    yield { lines, isLast: false };
  }
  yield { lines: splitLines(held + decoder.end()), isLast: true };
}

export function checkLengths(lines: readonly string[], longest: number): void {
  for (const line of lines) {
    if (line.length > longest)
      throw new Error(`A line is longer than ${longest} characters. Raise "Maximum Buffer Size".`);
  }
}

export function checkSize(content: Content, limit: number): void {
  if (content.size > limit)
    throw new Error(
      `The content has ${content.size} bytes, and "Maximum Buffer Size" allows ${limit}. Raise it, or split the content.`,
    );
}
