import { javaTrim, utf8, type Charset } from '@headrace/java-compat';
import type { ContentWriter } from '@headrace/sdk';
import { ByteColumn } from '../batch/byte-column.ts';
import type { Column } from '../batch/column.ts';
import * as Form from '../batch/form.ts';
import { packedMap } from '../batch/packed-map.ts';
import type { RecordBatch } from '../batch/record-batch.ts';
import { textWriter } from '../scanning/filtered-writer.ts';
import { HASH, POINT, SPACE, ZERO } from '../scanning/marks.ts';
import { field, perSchema, type Schema } from '../schema/schema.ts';
import { isNumberType, types, type DataType } from '../schema/types.ts';
import type { RecordSetWriter, WriteOptions } from '../services/records.ts';
import { Decimal } from '../values/decimal.ts';
import { Moment, type TimeFormats } from '../values/moment.ts';
import { valueText } from '../values/text.ts';
import type { Value } from '../values/value.ts';
import type { CsvDialect } from './dialect.ts';

export interface CsvWriterSettings {
  readonly dialect: CsvDialect;
  readonly charset: Charset;
  readonly formats: TimeFormats;
  readonly header: boolean;
}

const LINE_ESCAPES: Readonly<Record<string, string>> = { '\n': 'n', '\r': 'r' };

const anyOf = (characters: readonly (string | undefined)[], flags: string): RegExp =>
  new RegExp(
    `[${characters.map((each) => (each ? `\\u{${each.codePointAt(0)!.toString(16)}}` : '')).join('')}]`,
    flags,
  );

/** Writes CSV of one dialect. */
export class CsvWriter {
  private readonly settings: CsvWriterSettings;
  private readonly separator: Buffer;
  private readonly lineEnd: Buffer;
  /** The quote as a byte, if cells can be quoted without decoding them; else 0. */
  private readonly quote: number;
  /** By byte: 1 if it calls for quotes, and 2 if it must be escaped as well. */
  private readonly special = new Uint8Array(256);
  private readonly needsQuotes: RegExp;
  /** Without quotes. */
  private readonly needsEscape: RegExp;
  private readonly headerLine = perSchema((schema) => {
    const { separator } = this.settings.dialect;
    return (
      schema.fields.map(({ name }, index) => this.spell(name, index === 0, false)).join(separator) +
      this.lineEnd.toString()
    );
  });

  constructor(settings: CsvWriterSettings) {
    const { separator, quote, escape, comment, quoteMode, lineEnd, trailingSeparator } = settings.dialect;
    const quotes = quote !== undefined && quoteMode !== 'NONE';
    if (!quotes && escape === undefined) throw new Error('With Quote Mode NONE there must be an Escape Character.');
    this.settings = settings;
    this.separator = Buffer.from(separator);
    this.lineEnd = Buffer.from(trailingSeparator ? separator + lineEnd : lineEnd);
    this.quote = quotes && quote.charCodeAt(0) < 0x80 ? quote.charCodeAt(0) : 0;
    this.needsQuotes = anyOf(['\n', '\r', separator, quote, escape], 'u');
    this.needsEscape = anyOf(['\n', '\r', separator, escape], 'gu');
    this.special[this.separator[0]!] = this.separator.length === 1 && this.quote !== 0 ? 1 : 2;
    for (const mark of [quote, escape, comment]) if (mark) this.special[Buffer.from(mark)[0]!] = 2;
  }

  open(schema: Schema, out: ContentWriter, options?: WriteOptions): RecordSetWriter {
    const { charset, header } = this.settings;
    const encode = charset === utf8 ? undefined : charset.encoder();
    let written: Schema | undefined;
    const begin = (target: ContentWriter, first?: RecordBatch): Schema => {
      written = options?.raw && first ? withExtras(schema, first) : schema;
      if (header) target.writeText(this.headerLine(written));
      return written;
    };
    return textWriter(
      {
        write: (batch, target) => {
          if (written === undefined) begin(target, batch);
          else if (options?.raw) written = withExtras(written, batch);
          this.writeRows(options?.raw ? batch.alignedTo(written!) : batch, target);
        },
        end: (target) => void (written ?? begin(target)),
      },
      out,
      encode && ((bytes) => encode(bytes.toString())),
    );
  }

  /** The hot loop. It copies a cell as bytes if that needs no escape and no trimming. */
  private writeRows({ schema, columns, length }: RecordBatch, out: ContentWriter): void {
    const { separator, lineEnd, special, quote } = this;
    const { quoteMode } = this.settings.dialect;
    const copies = separator.length === 1 && special[POINT] === 0;
    const slices = packedMap(columns, (column) => (copies && column instanceof ByteColumn ? column : undefined));
    const alwaysQuoted = packedMap(
      schema.fields,
      ({ type }) => quoteMode === 'ALL' || (quoteMode === 'NON_NUMERIC' && !isNumberType(type)),
    );
    const mark = separator[0]!;
    const quotesText = quoteMode === 'NON_NUMERIC';
    for (let row = 0; row < length; row++) {
      for (let index = 0; index < slices.length; index++) {
        const slice = slices[index];
        if (slice !== undefined) {
          const { cells } = slice;
          const { bytes } = slice.source;
          const cell = slice.offset + row * slice.stride;
          const start = cells[cell]!;
          const end = cells[cell + 1]! >> Form.BITS;
          const form = cells[cell + 1]! & Form.MASK;
          const isCopied = form === Form.plain || form === Form.bare || form === Form.whole;
          if (isCopied && end > start && bytes[start]! > HASH && bytes[end - 1]! > SPACE) {
            if (out.position + end - start + 5 > out.buffer.length) out.reserve(end - start + 5);
            const { buffer } = out;
            let first = out.position;
            if (index > 0) buffer[first++] = mark;
            let at = first;
            let found = 0;
            for (let from = start; from < end; from++) found |= special[(buffer[at++] = bytes[from]!)]!;
            if (form === Form.whole) {
              buffer[at++] = POINT;
              buffer[at++] = ZERO;
            }
            const isQuoted =
              found !== 0 ||
              alwaysQuoted[index] === true ||
              (quotesText && (form === Form.plain || bytes[start]! > 0x39));
            if (!isQuoted || (found <= 1 && quote !== 0)) {
              out.position = isQuoted ? enclose(buffer, first, at, quote) : at;
              continue;
            }
          }
        }
        if (index > 0) writeMark(separator, out);
        writeShort(this.cellText(columns[index]!, row, schema.fields[index]!.type, index === 0), out);
      }
      writeMark(lineEnd, out);
    }
  }

  private cellText(column: Column, row: number, type: DataType, isFirst: boolean): string {
    const value = column.get(row);
    if (typeof value === 'string') return this.spell(value, isFirst, false);
    if (value !== null) {
      const isNumber = typeof value === 'number' || typeof value === 'bigint' || value instanceof Decimal;
      return this.spell(this.text(value, column.type, type), isFirst, isNumber && isNumberType(type));
    }
    const { nullString, quote, quoteMode } = this.settings.dialect;
    return nullString !== undefined && quoteMode === 'ALL' ? `${quote}${nullString}${quote}` : (nullString ?? '');
  }

  private text(value: Value, from: DataType, to: DataType): string {
    if (value instanceof Uint8Array) return `[${new Int8Array(value).join(', ')}]`;
    if (!(value instanceof Moment)) return valueText(value, from);
    const { kind } = to;
    if (kind === 'date' || kind === 'time' || kind === 'timestamp') return value.format(this.settings.formats[kind]);
    return value.format(kind === 'choice' || kind === 'any' ? this.settings.formats[value.kind] : undefined);
  }

  private spell(whole: string, isFirst: boolean, isNumber: boolean): string {
    const { quote, escape = quote, comment, quoteMode = 'MINIMAL', trim } = this.settings.dialect;
    const text = trim ? javaTrim(whole) : whole;
    const isSpecial = this.needsQuotes.test(text);
    if (quote === undefined || quoteMode === 'NONE') {
      return isSpecial ? text.replace(this.needsEscape, (mark) => escape + (LINE_ESCAPES[mark] ?? mark)) : text;
    }
    if (isSpecial) return quote + escaped(text, quote, escape!) + quote;
    const hasOddEnd = text === '' ? isFirst : text.charCodeAt(0) <= HASH || text.charCodeAt(text.length - 1) <= SPACE;
    const quotes =
      quoteMode === 'MINIMAL' ? hasOddEnd || (isFirst && text[0] === comment) : quoteMode === 'ALL' || !isNumber;
    return quotes ? quote + text + quote : text;
  }
}

function escaped(text: string, quote: string, escape: string): string {
  let result = '';
  let kept = 0;
  for (let at = 0; at < text.length; at++) {
    if (text[at] !== quote && text[at] !== escape) continue;
    result += text.slice(kept, at) + escape;
    kept = at;
  }
  return result + text.slice(kept);
}

function enclose(buffer: Buffer, start: number, end: number, quote: number): number {
  for (let at = end; at > start; at--) buffer[at] = buffer[at - 1]!;
  buffer[start] = buffer[end + 1] = quote;
  return end + 2;
}

function writeMark(mark: Buffer, out: ContentWriter): void {
  out.reserve(mark.length);
  for (let index = 0; index < mark.length; index++) out.buffer[out.position++] = mark[index]!;
}

/** For short text, a loop is faster than a call into Node. */
function writeShort(text: string, out: ContentWriter): void {
  out.reserve(text.length * 2);
  const { buffer } = out;
  let at = out.position;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 0x7ff) return out.writeText(text);
    if (code > 0x7f) buffer[at++] = 0xc0 | (code >> 6);
    buffer[at++] = code > 0x7f ? 0x80 | (code & 0x3f) : code;
  }
  out.position = at;
}

function withExtras(schema: Schema, { schema: own, provenance: { extras }, length }: RecordBatch): Schema {
  const names = new Set(own.fields.map(({ name }) => name));
  for (let row = 0; extras && row < length; row++) for (const name of extras(row)?.keys() ?? []) names.add(name);
  const added = [...names].filter((name) => schema.indexOf(name) < 0).map((name) => field(name, types.any));
  return added.length === 0 ? schema : schema.withFields([...schema.fields, ...added]);
}
