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

/** By the byte order mark, or else the declaration. */
export function xmlCharset(content: Content): Charset {
  const head = content.slice(0, 120).bytes().toString('latin1');
  if (head.startsWith('\xff\xfe') || head.startsWith('\xfe\xff')) return charsetNamed('UTF-16');
  if (head.startsWith('<\0')) return charsetNamed('UTF-16LE');
  if (head.startsWith('\0<')) return charsetNamed('UTF-16BE');
  const name = /^<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)/.exec(head)?.[1];
  // Bytes that read as ASCII are not UTF-16, whatever a program that wrote them from a string declares.
  return name === undefined || /^utf-?(?:8|16)/i.test(name) ? utf8 : charsetNamed(name);
}

export const xmlPieces = (content: Content): Generator<string, void> =>
  textPieces(content, xmlCharset(content).decoder());
