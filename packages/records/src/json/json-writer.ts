import type { ContentWriter } from '@headrace/sdk';
import { ByteColumn } from '../batch/byte-column.ts';
import type { Column } from '../batch/column.ts';
import * as Form from '../batch/form.ts';
import { packedMap } from '../batch/packed-map.ts';
import type { RecordBatch } from '../batch/record-batch.ts';
import { textWriter, type TextEncoder } from '../scanning/filtered-writer.ts';
import { viewOf } from '../scanning/input-window.ts';
import {
  BACKSLASH,
  CLOSE_OBJECT,
  COMMA,
  FALS,
  MINUS,
  MISFIT,
  OPEN_OBJECT,
  POINT,
  QUOTE,
  TRUE,
  ZERO,
} from '../scanning/marks.ts';
import { perSchema, type Schema } from '../schema/schema.ts';
import type { DataType } from '../schema/types.ts';
import type { RecordSetWriter, WriteOptions } from '../services/records.ts';
import { isFraction } from '../values/text.ts';
import type { Value } from '../values/value.ts';
import {
  fractionText,
  isSuppressed,
  jsonString,
  jsonText,
  passesThrough,
  recordText,
  type JsonStyle,
} from './json-text.ts';

export interface JsonWriterSettings extends JsonStyle {
  /** An object a line, in place of an array. */
  readonly lines?: boolean;
  /** Writes every record from its values, never as the text that it was read from. */
  readonly rewrites?: boolean;
  readonly compress?: ((bytes: Buffer) => Uint8Array) | undefined;
}

/** What precedes a field's value, `,"name":`, in words of eight bytes. UTF-8 never reads as NaN, so they copy exactly. */
interface Key {
  readonly words: Float64Array;
  readonly size: number;
}

/** Room for whole words past the end of a key and of a value, for quotes, and for the end of a record. */
const SLACK = 48;

function keyOf(text: string): Key {
  const bytes = Buffer.from(text);
  const padded = new Uint8Array(Math.max(Math.ceil(bytes.length / 8) * 8, 16));
  padded.set(bytes);
  const view = new DataView(padded.buffer);
  return {
    words: Float64Array.from({ length: padded.length / 8 }, (_, index) => view.getFloat64(index * 8, true)),
    size: bytes.length,
  };
}

const compactKeys = perSchema(({ fields }) => fields.map(({ name }) => keyOf(`,${jsonString(name)}:`)));
const prettyKeys = perSchema(({ fields }) => fields.map(({ name }) => keyOf(`,\n  ${jsonString(name)} : `)));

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
  readonly key: Key;
  /** Undefined unless the column is bytes. */
  readonly cells: Int32Array | undefined;
  readonly offset: number;
  readonly stride: number;
  readonly view: DataView | undefined;
  /** Undefined if the column is bytes. */
  readonly values: readonly Value[] | undefined;
}

function slotOf(column: Column, key: Key): Slot {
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
  private count = 0;
  private buffer: Buffer | undefined = undefined;
  private view: DataView | undefined = undefined;

  constructor(schema: Schema, settings: JsonWriterSettings, options: WriteOptions | undefined) {
    this.settings = options?.raw ? { ...settings, suppress: settings.suppress ?? 'missing' } : settings;
    this.schema = schema;
    this.isArray = !settings.lines && !options?.single;
    this.raw = options?.raw === true;
  }

  write(aligned: RecordBatch, out: ContentWriter): void {
    const { settings } = this;
    const { columns, length, provenance } = this.raw ? aligned : aligned.coerced(settings.formats);
    const keys = (settings.pretty ? prettyKeys : compactKeys)(this.raw ? aligned.schema : this.schema);
    const originals = settings.pretty || settings.rewrites ? undefined : provenance.originals?.();
    const extras = this.raw ? provenance.extras : undefined;
    const slots = packedMap(columns, (column, index) => slotOf(column, keys[index]!));
    for (let row = 0; row < length; row++) {
      this.beginRecord(out);
      if (originals !== undefined && !originals.isNull(row) && this.writeOriginal(originals, row, out)) continue;
      if (extras?.(row) === undefined) this.writeRecord(slots, row, out);
      else out.writeText(recordText(aligned.slice(row, row + 1).records()[0]!, settings, '\n', true));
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

  private reserve(count: number, out: ContentWriter): DataView {
    out.reserve(count);
    if (out.buffer !== this.buffer) this.view = viewOf((this.buffer = out.buffer));
    return this.view!;
  }

  /** The hot loop. */
  private writeRecord(slots: readonly Slot[], row: number, out: ContentWriter): void {
    let target = this.reserve(SLACK, out);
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
        target = this.reserve(key.size + size + SLACK, out);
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
      target = this.reserve(SLACK, out);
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
    const value = column.get(row);
    if (typeof value === 'string') return writeString(value, out);
    const end = putShort(value, column.type, this.reserve(SLACK, out), out.position);
    if (end !== MISFIT) out.position = end;
    else if (typeof value === 'number') writeAscii(fractionText(value, settings), out);
    else out.writeText(jsonText(value, column.type, settings, '\n  '));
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

/** Puts a boolean, an integer or a short fraction in `SLACK` bytes or less, and returns where it ends. */
function putShort(value: Value | undefined, type: DataType, target: DataView, at: number): number {
  if (typeof value === 'number') return putNumber(value, isFraction(value, type), target, at);
  if (typeof value !== 'boolean') return MISFIT;
  target.setInt32(at, value ? TRUE : FALS, true);
  target.setUint8(at + 4, 0x65);
  return value ? at + 4 : at + 5;
}

/** Making text of a number costs more than all else about it, so the digits are worked out here. */
function putNumber(value: number, hasPoint: boolean, target: DataView, start: number): number {
  const size = Math.abs(value);
  const scaled = hasPoint ? Math.round(size * 1e4) : 0;
  if (hasPoint && !(size >= 0.001 && size < 1e7 && scaled / 1e4 === size)) return MISFIT;
  let at = start;
  if (value < 0) target.setUint8(at++, MINUS);
  if (size >= 1e9) {
    const billions = Math.floor(size / 1e9);
    return putDigits(size - billions * 1e9, 9, target, putDigits(billions, 1, target, at));
  }
  at = putDigits(size, 1, target, at);
  if (!hasPoint) return at;
  target.setUint8(at++, POINT);
  let rest = (scaled - (size | 0) * 1e4) | 0;
  do {
    target.setUint8(at++, ZERO + ((rest / 1000) | 0));
    rest = (rest % 1000) * 10;
  } while (rest > 0);
  return at;
}

/** The whole part of a number below a billion, with zeros before it if it has fewer than `least` digits. */
function putDigits(value: number, least: number, target: DataView, start: number): number {
  let rest = value | 0;
  let count = 1;
  for (let power = 10; power <= rest; power *= 10) count++;
  const end = start + Math.max(count, least);
  for (let at = end - 1; at >= start; at--, rest = (rest / 10) | 0) target.setUint8(at, ZERO + (rest % 10));
  return end;
}

function writeAscii(text: string, out: ContentWriter): void {
  out.reserve(text.length);
  const { buffer, position } = out;
  for (let index = 0; index < text.length; index++) buffer[position + index] = text.charCodeAt(index);
  out.position += text.length;
}

/** For short text, a loop is faster than a call into Node. */
function writeString(text: string, out: ContentWriter): void {
  if (text.length > 256) return out.writeText(jsonString(text));
  out.reserve(text.length * 2 + 2);
  const { buffer } = out;
  let at = out.position;
  buffer[at++] = QUOTE;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code < 0x20 || code > 0x7ff) return out.writeText(jsonString(text));
    if (code > 0x7f) {
      buffer[at++] = 0xc0 | (code >> 6);
      buffer[at++] = 0x80 | (code & 0x3f);
    } else {
      if (code === QUOTE || code === BACKSLASH) buffer[at++] = BACKSLASH;
      buffer[at++] = code;
    }
  }
  buffer[at++] = QUOTE;
  out.position = at;
}
