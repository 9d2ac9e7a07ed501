import { utf8, type Charset } from '@headrace/java-compat';
import type { RecordSetWriter, Schema, WriteOptions } from '@headrace/records';
import { characterReference } from '@headrace/records/xml';
import type { ContentLike, ContentWriter } from '@headrace/sdk';
import { RecordMarkup, tagFor, type MarkupStyle } from './record-markup.ts';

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

export function writeXml(
  schema: Schema,
  out: ContentWriter,
  settings: XmlWriterSettings,
  options?: WriteOptions,
): RecordSetWriter {
  const recordTag = settings.recordTag ?? schema.origin.name ?? schema.origin.identifier?.name;
  if (recordTag === undefined)
    throw new Error('The schema has no name for the record element. Set Name of Record Tag.');
  const root = settings.rootTag === undefined || options?.single ? undefined : tagFor(settings.rootTag);
  const markup = new RecordMarkup(settings, options?.raw === true);
  const encode = xmlEncoder(settings.charset);
  const lineEnd = settings.pretty ? '\n' : '';
  const margin = root ? markup.indented(lineEnd) : lineEnd;
  const inner = markup.indented(margin);
  let count = 0;
  let isAtStart = true;
  const write = (text: string): void => {
    out.write(encode(isAtStart ? text.trimStart() : text));
    isAtStart &&= text === '';
  };

  if (!settings.omitsDeclaration && !options?.single) write('<?xml version="1.0" ?>');
  if (root) write(lineEnd + root.startTag);
  return {
    write(aligned) {
      const batch = options?.raw ? aligned : aligned.coerced(settings.formats);
      let text = '';
      for (let row = 0; row < batch.length; row++) {
        const values = batch.columns.map((column) => column.find(row));
        const members = markup.members(
          batch.schema,
          values,
          options?.raw ? batch.provenance.extras?.(row) : undefined,
          inner,
        );
        if (count++ > 0 && !root)
          throw new Error('There are several records, and no element to hold them. Set Name of Root Tag.');
        text +=
          markup.around(recordTag, members, margin) || margin + tagFor(recordTag).startTag + tagFor(recordTag).endTag;
      }
      write(text);
    },
    finish() {
      write((root ? (count > 0 ? lineEnd : '') + root.endTag : '') + lineEnd);
      return out.finish();
    },
  };
}
