import type { ContentWriter } from '@headrace/sdk';
import { ByteColumn } from '../batch/byte-column.ts';
import type { Column } from '../batch/column.ts';
import * as Form from '../batch/form.ts';
import { packedMap } from '../batch/packed-map.ts';
import type { RecordBatch } from '../batch/record-batch.ts';
import { textWriter, type TextEncoder } from '../scanning/filtered-writer.ts';
import type { Words } from '../scanning/fixed-text.ts';
import { BACKSLASH, CLOSE_OBJECT, COMMA, MISFIT, OPEN_OBJECT, QUOTE } from '../scanning/marks.ts';
import type { Schema } from '../schema/schema.ts';
import type { RecordSetWriter, WriteOptions } from '../services/records.ts';
import type { Value } from '../values/value.ts';
import { isSuppressed, passesThrough, type JsonStyle } from './json-style.ts';
import { keysOf } from './keys.ts';
import { putShort } from './short-values.ts';
import { ValueWriter, writeAscii } from './value-writer.ts';

export interface JsonWriterSettings extends JsonStyle {
  /** An object a line, in place of an array. */
  readonly lines?: boolean;
  /** Writes every record from its values, never as the text that it was read from. */
  readonly rewrites?: boolean;
  readonly compress?: ((bytes: Buffer) => Uint8Array) | undefined;
}

/** Room for whole words past the end of a key and of a value, for quotes, and for the end of a record. */
const SLACK = 48;

export function writeJson(
  schema: Schema,
  out: ContentWriter,
  settings: JsonWriterSettings,
  options?: WriteOptions,
): RecordSetWriter {
  return textWriter(new JsonEncoder(schema, settings, options), out, settings.compress);
}

/** One column of a batch, laid out for the hot loop. */
interface Slot {
  readonly column: Column;
  readonly key: Words;
  /** Undefined unless the column is bytes. */
  readonly cells: Int32Array | undefined;
  readonly offset: number;
  readonly stride: number;
  readonly view: DataView | undefined;
  /** Undefined if the column is bytes. */
  readonly values: readonly Value[] | undefined;
}

function slotOf(column: Column, key: Words): Slot {
  const slice = column instanceof ByteColumn ? column : undefined;
  return {
    column,
    key,
    cells: slice?.cells,
    offset: slice?.offset ?? 0,
    stride: slice?.stride ?? 0,
    view: slice?.source.view,
    values: slice ? undefined : column.values(),
  };
}

class JsonEncoder implements TextEncoder {
  private readonly settings: JsonWriterSettings;
  private readonly schema: Schema;
  private readonly isArray: boolean;
  private readonly raw: boolean;
  private readonly values: ValueWriter;
  private count = 0;

  constructor(schema: Schema, settings: JsonWriterSettings, options: WriteOptions | undefined) {
    this.settings = options?.raw ? { ...settings, suppress: settings.suppress ?? 'missing' } : settings;
    this.values = new ValueWriter(this.settings);
    this.schema = schema;
    this.isArray = !settings.lines && !options?.single;
    this.raw = options?.raw === true;
  }

  write(aligned: RecordBatch, out: ContentWriter): void {
    const { settings } = this;
    const { columns, length, provenance } = this.raw ? aligned : aligned.coerced(settings.formats);
    const keys = keysOf(this.raw ? aligned.schema : this.schema, settings.pretty ? 1 : 0);
    const originals = settings.pretty || settings.rewrites ? undefined : provenance.originals?.();
    const extras = this.raw ? provenance.extras : undefined;
    const slots = packedMap(columns, (column, index) => slotOf(column, keys[index]!));
    for (let row = 0; row < length; row++) {
      this.beginRecord(out);
      if (originals !== undefined && !originals.isNull(row) && this.writeOriginal(originals, row, out)) continue;
      if (extras?.(row) === undefined) this.writeRecord(slots, row, out);
      else this.values.record(aligned.slice(row, row + 1).records()[0]!, true, 0, out);
    }
  }

  end(out: ContentWriter): void {
    if (this.isArray) out.writeText(`${this.count === 0 ? '[' : ''}${this.settings.pretty ? ' ]' : ']'}`);
  }

  private beginRecord(out: ContentWriter): void {
    if (this.isArray) out.writeByte(this.count === 0 ? 0x5b : COMMA);
    else if (this.count > 0) out.writeByte(0x0a);
    if (this.isArray && this.settings.pretty) out.writeByte(0x20);
    this.count++;
  }

  /** The hot loop. */
  private writeRecord(slots: readonly Slot[], row: number, out: ContentWriter): void {
    let target = this.values.reserve(SLACK, out);
    let limit = out.buffer.length - SLACK;
    let at = out.position;
    let lead = OPEN_OBJECT;
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index]!;
      const { cells, key } = slot;
      const cell = slot.offset + row * slot.stride;
      const entry = cells === undefined ? Form.value : cells[cell + 1]!;
      const form = entry & Form.MASK;
      const copies = form >= Form.bare && form <= Form.escaped;
      const start = copies ? cells![cell]! : 0;
      const size = copies ? (entry >> Form.BITS) - start : 0;
      if (!copies && this.skips(slot.column, row)) continue;
      if (at + key.size + size > limit) {
        out.position = at;
        target = this.values.reserve(key.size + size + SLACK, out);
        limit = out.buffer.length - SLACK;
        at = out.position;
      }
      const { words } = key;
      target.setFloat64(at, words[0]!, true);
      target.setFloat64(at + 8, words[1]!, true);
      for (let word = 2; word < words.length; word++) target.setFloat64(at + word * 8, words[word]!, true);
      target.setUint8(at, lead);
      lead = COMMA;
      at += key.size;
      if (copies) {
        const source = slot.view!;
        if (form !== Form.bare) target.setUint8(at++, QUOTE);
        target.setFloat64(at, source.getFloat64(start, true), true);
        target.setFloat64(at + 8, source.getFloat64(start + 8, true), true);
        for (let done = 16; done < size; done += 8)
          target.setFloat64(at + done, source.getFloat64(start + done, true), true);
        at += size;
        if (form !== Form.bare) target.setUint8(at++, QUOTE);
        continue;
      }
      const end = slot.values === undefined ? MISFIT : putShort(slot.values[row], slot.column.type, target, at);
      if (end !== MISFIT) {
        at = end;
        continue;
      }
      out.position = at;
      this.writeValue(slot.column, row, form, out);
      target = this.values.reserve(SLACK, out);
      limit = out.buffer.length - SLACK;
      at = out.position;
    }
    if (lead === OPEN_OBJECT) target.setUint8(at++, OPEN_OBJECT);
    if (this.settings.pretty) target.setUint8(at++, lead === OPEN_OBJECT ? 0x20 : 0x0a);
    target.setUint8(at++, CLOSE_OBJECT);
    out.position = at;
  }

  private skips(column: Column, row: number): boolean {
    return this.settings.suppress !== undefined && column.isNull(row) && isSuppressed(column.find(row), this.settings);
  }

  private writeValue(column: Column, row: number, form: number, out: ContentWriter): void {
    const { settings } = this;
    if (form <= Form.nil) return writeAscii('null', out);
    if (form === Form.whole) {
      copyWithoutSpaces(column as ByteColumn, row, false, out);
      return writeAscii('.0', out);
    }
    if (form === Form.text && copyEscaped(column as ByteColumn, row, out)) return;
    const keepsText = !settings.pretty && !settings.rewrites;
    if (form > Form.json && keepsText && (form !== Form.completeJson || settings.suppress !== 'nulls')) {
      if (copyWithoutSpaces(column as ByteColumn, row, form === Form.sparseJson && settings.plainNumbers === true, out))
        return;
    }
    this.values.value(column.get(row), column.type, 1, out);
  }

  private writeOriginal(originals: Column, row: number, out: ContentWriter): boolean {
    if (originals instanceof ByteColumn && originals.form(row) === Form.sparseJson) {
      return copyWithoutSpaces(originals, row, this.settings.plainNumbers === true, out);
    }
    const text = originals.get(row) as string;
    if (!passesThrough(text, this.settings)) return false;
    out.writeText(text);
    return true;
  }
}

/** For each byte, what follows the backslash that it is written with, or 0. */
const SHORT_ESCAPES = Uint8Array.from({ length: 256 }, (_, byte) =>
  '"\\nrt'.charCodeAt('"\\\n\r\t'.indexOf(String.fromCharCode(byte))),
);

const isDigit = (byte: number): boolean => byte >= 0x30 && byte <= 0x39;

/** Writes nothing and returns false if it `refusesExponents` and meets what looks like one, even within text. */
function copyWithoutSpaces(
  { cells, offset, stride, source }: ByteColumn,
  row: number,
  refusesExponents: boolean,
  out: ContentWriter,
): boolean {
  const { bytes } = source;
  const start = cells[offset + row * stride]!;
  const end = cells[offset + row * stride + 1]! >> Form.BITS;
  out.reserve(end - start);
  const { buffer } = out;
  let at = out.position;
  for (let from = start, inString = false; from < end; from++) {
    const byte = bytes[from]!;
    if (byte > 0x20 || inString) buffer[at++] = byte;
    if (byte === QUOTE) inString = !inString;
    else if (byte === BACKSLASH) buffer[at++] = bytes[++from]!;
    else if (refusesExponents && (byte | 0x20) === 0x65 && isDigit(bytes[from - 1]!)) {
      if (isDigit(bytes[bytes[from + 1] === 0x2b || bytes[from + 1] === 0x2d ? from + 2 : from + 1]!)) return false;
    }
  }
  out.position = at;
  return true;
}

/** Writes nothing and returns false if the text has a character that needs more than a short escape. */
function copyEscaped({ cells, offset, stride, source }: ByteColumn, row: number, out: ContentWriter): boolean {
  const { bytes } = source;
  const start = cells[offset + row * stride]!;
  const end = cells[offset + row * stride + 1]! >> Form.BITS;
  out.reserve((end - start) * 2 + 2);
  const { buffer } = out;
  let at = out.position;
  buffer[at++] = QUOTE;
  for (let from = start; from < end; from++) {
    const byte = bytes[from]!;
    const escape = SHORT_ESCAPES[byte]!;
    if (escape !== 0) buffer[at++] = BACKSLASH;
    else if (byte < 0x20 || byte >= 0xf0) return false;
    buffer[at++] = escape || byte;
  }
  buffer[at++] = QUOTE;
  out.position = at;
  return true;
}
