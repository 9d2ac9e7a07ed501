import { javaTrim } from '@headrace/java-compat';
import { excerpt } from '../errors.ts';
import type { InputWindow } from '../scanning/input-window.ts';
import { CR, LF } from '../scanning/marks.ts';
import type { CsvDialect } from './dialect.ts';

const CONTROLS: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };

const bytesOf = (mark: string | undefined): Buffer | undefined => (mark ? Buffer.from(mark) : undefined);

/** Reads one cell of any dialect into text. The scanner leaves to it whatever is not plain. */
export class CellParser {
  /** After `parse`: the position of the separator or line end that follows the cell, or the end of the input. */
  end = 0;
  readonly separator: Buffer;
  readonly comment: Buffer | undefined;
  readonly dialect: CsvDialect;
  private readonly quote: Buffer | undefined;
  private readonly escape: Buffer | undefined;
  /** By byte: 1 if it might end an unquoted cell or start an escape. */
  private readonly stops = new Uint8Array(256);

  constructor(dialect: CsvDialect) {
    this.dialect = dialect;
    this.separator = Buffer.from(dialect.separator);
    this.comment = bytesOf(dialect.comment);
    this.quote = bytesOf(dialect.quote);
    this.escape = dialect.escape === dialect.quote ? undefined : bytesOf(dialect.escape);
    for (const byte of [LF, CR, this.separator[0]!, this.escape?.[0] ?? LF]) this.stops[byte] = 1;
  }

  /** Null for the dialect's null string; undefined if the cell may go on past the window. */
  parse(window: InputWindow, position: number): string | null | undefined {
    const { dialect } = this;
    let start = position;
    if (dialect.skipsSpaces) while (window.bytes[start] === 0x20) start++;
    const isQuoted = isAt(window.bytes, start, this.quote);
    let text = isQuoted ? this.quoted(window, start) : this.unquoted(window, start);
    if (text === undefined || (this.end >= window.end && !window.isLast)) return undefined;
    if (dialect.trim || (dialect.skipsSpaces && !isQuoted)) text = javaTrim(text);
    if (text === dialect.nullString && !(dialect.controlEscapes && this.end - start > text.length)) return null;
    // In `1, "bolt"` the quotes are not part of the value, although a space precedes them.
    return !isQuoted && window.bytes[start]! <= 0x20 ? withoutQuotes(text) : text;
  }

  private unquoted({ bytes, end }: InputWindow, start: number): string {
    let text = '';
    let kept = start;
    let at = start;
    for (const { stops } = this; at < end && stops[bytes[at]!] === 0;) at++;
    while (at < end && bytes[at] !== LF && bytes[at] !== CR && !isAt(bytes, at, this.separator)) {
      const escaped = isAt(bytes, at, this.escape) ? this.escaped(bytes, at + this.escape!.length) : undefined;
      if (escaped === undefined) {
        at++;
      } else {
        text += bytes.toString(undefined, kept, at) + escaped;
        kept = at += this.escape!.length + Buffer.byteLength(escaped);
      }
    }
    this.end = at;
    return text + bytes.toString(undefined, kept, at);
  }

  private quoted(window: InputWindow, start: number): string | undefined {
    const { bytes, end } = window;
    const quote = this.quote!;
    let text = '';
    let kept = start + quote.length;
    for (let at = kept; at < end;) {
      const isQuote = isAt(bytes, at, quote);
      if (isQuote && !isAt(bytes, at + quote.length, quote)) {
        this.skipAfterQuote(window, at + quote.length);
        return text + bytes.toString(undefined, kept, at);
      }
      const mark = isQuote ? quote : isAt(bytes, at, this.escape) ? this.escape : undefined;
      const escaped = mark && this.escaped(bytes, at + mark.length);
      if (escaped === undefined) {
        at++;
      } else {
        text += bytes.toString(undefined, kept, at) + escaped;
        kept = at += mark!.length + Buffer.byteLength(escaped);
      }
    }
    if (window.isLast) throw window.malformed(start, 'A quoted value starts here and is never closed.');
    return undefined;
  }

  private skipAfterQuote(window: InputWindow, start: number): void {
    const { bytes, end } = window;
    let at = start;
    for (; at < end && bytes[at] !== LF && bytes[at] !== CR && !isAt(bytes, at, this.separator); at++) {
      if (bytes[at] === 0x20 || bytes[at] === 0x09) continue;
      const found = excerpt(bytes.toString(undefined, at, Math.min(at + 20, end)).split(/[\r\n]/)[0]!);
      const separator = JSON.stringify(this.dialect.separator);
      throw window.malformed(
        at,
        `${found} follows a closing quote, where the Value Separator ${separator} should. Check the separator, and double any quote within a value.`,
      );
    }
    this.end = at;
  }

  /** The character that an escape stands for; undefined if it is no escape, and so part of the value. */
  private escaped(bytes: Buffer, at: number): string | undefined {
    const { separator, quote, escape, comment, controlEscapes } = this.dialect;
    if (isAt(bytes, at, this.separator)) return separator;
    if (isAt(bytes, at, this.quote)) return quote;
    if (isAt(bytes, at, this.escape)) return escape;
    if (isAt(bytes, at, this.comment)) return comment;
    if (!controlEscapes) return undefined;
    const character = String.fromCharCode(bytes[at]!);
    return character === '\n' || character === '\r' ? character : CONTROLS[character];
  }
}

export function isAt(bytes: Buffer, at: number, mark: Buffer | undefined): boolean {
  if (mark === undefined || bytes[at] !== mark[0]) return false;
  for (let index = 1; index < mark.length; index++) if (bytes[at + index] !== mark[index]) return false;
  return true;
}

export const withoutQuotes = (text: string): string =>
  text.length > 1 && text.startsWith('"') && text.endsWith('"') ? text.slice(1, -1) : text;
