import { utf8, type Charset } from '@headrace/java-compat';
import type { RecordSetWriter, Schema, WriteOptions } from '@headrace/records';
import { characterReference } from '@headrace/records/xml';
import type { ContentLike, ContentWriter } from '@headrace/sdk';
import { MarkupBuffer } from './markup-buffer.ts';
import { RecordMarkup, type MarkupStyle } from './record-markup.ts';
import { checkedName, tagFor } from './tags.ts';

export interface XmlWriterSettings extends MarkupStyle {
  readonly omitsDeclaration: boolean;
  readonly rootTag: string | undefined;
  readonly recordTag: string | undefined;
  readonly charset: Charset;
}

/** Writes a reference for each character that the charset lacks. */
export function xmlEncoder(charset: Charset): (text: string) => ContentLike {
  if (charset === utf8) return (text) => text;
  const encode = charset.encoder();
  const spellings = new Map<string, string>();
  const spelled = (character: string): string => {
    try {
      if (!spellings.has(character)) charset.encode(character);
      spellings.set(character, spellings.get(character) ?? character);
    } catch {
      spellings.set(character, characterReference(character).toLowerCase());
    }
    return spellings.get(character)!;
  };
  return (text) => encode(text.replace(/\P{ASCII}/gu, spelled));
}

/** One serves all writers, as each is done with it when its `write` returns. */
const buffer = new MarkupBuffer();

export function writeXml(
  schema: Schema,
  out: ContentWriter,
  settings: XmlWriterSettings,
  options?: WriteOptions,
): RecordSetWriter {
  const recordTag = settings.recordTag ?? schema.origin.name ?? schema.origin.identifier?.name;
  if (recordTag === undefined)
    throw new Error('The schema has no name for the record element. Set Name of Record Tag.');
  const root = settings.rootTag === undefined || options?.single ? undefined : checkedName(tagFor(settings.rootTag));
  const markup = new RecordMarkup(buffer, settings, options?.raw === true);
  const encode = xmlEncoder(settings.charset);
  const lineEnd = settings.pretty ? '\n' : '';
  const tag = tagFor(recordTag);
  let count = 0;
  let isAtStart = true;
  const write = (text: string): void => {
    out.write(encode(isAtStart ? text.trimStart() : text));
    isAtStart &&= text === '';
  };
  const flush = (): void => {
    if (isAtStart || settings.charset !== utf8) write(buffer.take().toString());
    else out.writeBytes(buffer.take());
  };

  if (!settings.omitsDeclaration && !options?.single) write('<?xml version="1.0" ?>');
  if (root) write(lineEnd + root.startTag);
  return {
    write(aligned) {
      const batch = options?.raw ? aligned : aligned.coerced(settings.formats);
      // A writer that failed leaves its text behind.
      buffer.length = 0;
      for (let row = 0; row < batch.length; row++) {
        markup.row(tag, batch, row, root ? 1 : 0);
        if (count++ > 0 && !root)
          throw new Error('There are several records, and no element to hold them. Set Name of Root Tag.');
        if (buffer.isFull) flush();
      }
      flush();
    },
    finish() {
      write((root ? (count > 0 ? lineEnd : '') + root.endTag : '') + lineEnd);
      return out.finish();
    },
  };
}
