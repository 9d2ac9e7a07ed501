import { charsetNamed, utf8, type Charset } from '@headrace/java-compat';
import { DataLossError, type Content } from '@headrace/sdk';
import { textPieces } from '../scanning/text-pieces.ts';

/** The characters that XML 1.0 cannot hold, even escaped. */
// oxlint-disable-next-line no-control-regex
export const NOT_XML = /[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/;

// oxlint-disable-next-line no-control-regex
const NEEDS_A_LOOK = /[\0-\x08\x0b-\x1f&<>\ufffe\uffff]/;
const ESCAPES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&apos;',
};

export const characterReference = (character: string): string =>
  ESCAPES[character] ?? `&#x${character.codePointAt(0)!.toString(16).toUpperCase()};`;

export function escapeText(text: string): string {
  if (!NEEDS_A_LOOK.test(text)) return text;
  const illegal = NOT_XML.exec(text);
  if (illegal) throw new DataLossError(`XML cannot hold the character ${JSON.stringify(illegal[0])}.`);
  return text.replace(/[&<>\r]/g, characterReference);
}

export const escapeAttribute = (text: string): string => escapeText(text).replace(/["\n\t]/g, characterReference);

/** The usual one, which is also what SplitXml and the queries write. */
export const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';

/** Quicker than `startsWith`, which V8 compares a character at a time. */
export const hasAt = (text: string, part: string, at: number): boolean => text.slice(at, at + part.length) === part;

const HEAD_LENGTH = 120;
const LONGEST_READ_WHOLE = 64 * 1024;

/** By the byte order mark, or else the declaration. */
export const xmlCharset = (content: Content): Charset =>
  charsetOf(content.slice(0, HEAD_LENGTH).bytes().toString('latin1'));

function charsetOf(head: string): Charset {
  if (head.startsWith('\xff\xfe') || head.startsWith('\xfe\xff')) return charsetNamed('UTF-16');
  if (head.startsWith('<\0')) return charsetNamed('UTF-16LE');
  if (head.startsWith('\0<')) return charsetNamed('UTF-16BE');
  const name = /^<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)/.exec(head)?.[1];
  // Bytes that read as ASCII are not UTF-16, whatever a program that wrote them from a string declares.
  return name === undefined || /^utf-?(?:8|16)/i.test(name) ? utf8 : charsetNamed(name);
}

/** The text of a small UTF-8 document that needs no change. One that is held as text is then never encoded. */
function wholeText(content: Content): string | undefined {
  if (content.weight > LONGEST_READ_WHOLE) return undefined;
  try {
    const text = content.text();
    const isPlain = text.startsWith('<') && !text.includes('\r') && text.isWellFormed();
    return isPlain && (hasAt(text, DECLARATION, 0) || charsetOf(text.slice(0, HEAD_LENGTH)) === utf8)
      ? text
      : undefined;
  } catch {
    // It may be in another character set. If not, reading it in pieces gives the error.
    return undefined;
  }
}

export function xmlPieces(content: Content): IterableIterator<string, void> {
  const text = wholeText(content);
  return text === undefined ? textPieces(content, xmlCharset(content).decoder()) : [text].values();
}
