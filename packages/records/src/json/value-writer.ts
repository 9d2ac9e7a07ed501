import type { ContentWriter } from '@headrace/sdk';
import { memoryWriter, viewOf } from '../scanning/input-window.ts';
import {
  BACKSLASH,
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COMMA,
  LF,
  MISFIT,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  SPACE,
} from '../scanning/marks.ts';
import { types, type DataType } from '../schema/types.ts';
import { optionFor } from '../values/coerce.ts';
import { Decimal } from '../values/decimal.ts';
import { Moment } from '../values/moment.ts';
import { elementOf } from '../values/text.ts';
import { isArrayValue, isMapValue, RecordValue, type Value } from '../values/value.ts';
import { fractionText, isSuppressed, jsonString, passesThrough, type JsonStyle } from './json-style.ts';
import { keysOf, newLine } from './keys.ts';
import { putShort } from './short-values.ts';

const DIGITS = /^[+-]?\d{1,18}$/;
/** For a short value, or for the whole words of a key. */
const ROOM = 24;
/** Up to here, a loop is faster than a call into Node. */
const SHORT_TEXT = 256;

/** A value of a type, as JSON. */
export function jsonText(value: Value, type: DataType, style: JsonStyle): string {
  const out = memoryWriter();
  new ValueWriter(style).value(value, type, 0, out);
  return out.finish().text();
}

/** Writes decoded values as JSON. `depth` is the number of objects around one. */
export class ValueWriter {
  private readonly style: JsonStyle;
  private readonly pretty: boolean;
  private buffer: Buffer | undefined = undefined;
  private view: DataView | undefined = undefined;

  constructor(style: JsonStyle) {
    this.style = style;
    this.pretty = style.pretty === true;
  }

  /** Makes room, and gives a view of the buffer. */
  reserve(count: number, out: ContentWriter): DataView {
    out.reserve(count);
    if (out.buffer !== this.buffer) this.view = viewOf((this.buffer = out.buffer));
    return this.view!;
  }

  value(value: Value, type: DataType, depth: number, out: ContentWriter): void {
    if (typeof value === 'string') return writeString(value, out);
    if (typeof value === 'number' || typeof value === 'boolean') {
      const end = putShort(value, type, this.reserve(ROOM, out), out.position);
      if (end === MISFIT) writeAscii(fractionText(value as number, this.style), out);
      else out.position = end;
      return;
    }
    if (typeof value !== 'object' || value === null) return writeAscii(String(value), out);
    if (value instanceof RecordValue) return this.record(value, type.kind === 'any', depth, out);
    if (value instanceof Moment) return this.moment(value, out);
    if (value instanceof Decimal)
      return writeAscii(this.style.plainNumbers ? value.toPlainString() : value.toString(), out);
    const option = optionFor(value, type) ?? type;
    if (isMapValue(value)) return this.members(value, elementOf(option, 'map'), depth, out);
    if (isArrayValue(value)) return this.items(value, elementOf(option, 'array'), depth, out);
    this.items([...new Int8Array(value)], types.byte, depth, out);
  }

  /** With `raw`, it has the members that the record has, and not those of its schema. */
  record(record: RecordValue, raw: boolean, depth: number, out: ContentWriter): void {
    const { style, pretty } = this;
    const original = pretty ? undefined : record.original;
    if (original !== undefined && passesThrough(original, style)) return out.writeText(original);
    if (raw) {
      const kept = record.entries().filter(([, value]) => !isSuppressed(value, style));
      return this.members(kept, types.any, depth, out);
    }
    const { schema, values } = record;
    const keys = keysOf(schema, pretty ? depth + 1 : 0);
    let lead = OPEN_OBJECT;
    for (let index = 0; index < keys.length; index++) {
      const { type, defaultValue } = schema.fields[index]!;
      const value = values[index] ?? defaultValue ?? values[index];
      if (isSuppressed(value, style)) continue;
      const { words, size } = keys[index]!;
      const view = this.reserve(size + ROOM, out);
      for (let word = 0; word < words.length; word++) view.setFloat64(out.position + word * 8, words[word]!, true);
      view.setUint8(out.position, lead);
      out.position += size;
      lead = COMMA;
      this.value(value ?? null, type, depth + 1, out);
    }
    this.endObject(lead, depth, out);
  }

  private members(
    members: Iterable<readonly [string, Value]>,
    type: DataType,
    depth: number,
    out: ContentWriter,
  ): void {
    let lead = OPEN_OBJECT;
    for (const [name, value] of members) {
      out.writeByte(lead);
      if (this.pretty) writeAscii(newLine(depth + 1), out);
      writeString(name, out);
      writeAscii(this.pretty ? ' : ' : ':', out);
      lead = COMMA;
      this.value(value, type, depth + 1, out);
    }
    this.endObject(lead, depth, out);
  }

  private endObject(lead: number, depth: number, out: ContentWriter): void {
    if (lead === OPEN_OBJECT) return writeAscii(this.pretty ? '{ }' : '{}', out);
    if (this.pretty) {
      out.writeByte(LF);
      for (let count = depth * 2; count > 0; count--) out.writeByte(SPACE);
    }
    out.writeByte(CLOSE_OBJECT);
  }

  private items(items: readonly Value[], type: DataType, depth: number, out: ContentWriter): void {
    out.writeByte(OPEN_ARRAY);
    for (let index = 0; index < items.length; index++) {
      if (index > 0) out.writeByte(COMMA);
      if (this.pretty) out.writeByte(SPACE);
      this.value(items[index]!, type, depth, out);
    }
    if (this.pretty) out.writeByte(SPACE);
    out.writeByte(CLOSE_ARRAY);
  }

  private moment(value: Moment, out: ContentWriter): void {
    const pattern = this.style.formats[value.kind];
    const text = pattern && value.format(pattern);
    // NiFi takes any text of nothing but digits for epoch milliseconds.
    if (text === undefined || DIGITS.test(text)) writeAscii(String(value.epochMillis), out);
    else writeString(text, out);
  }
}

export function writeAscii(text: string, out: ContentWriter): void {
  out.reserve(text.length);
  const { buffer, position } = out;
  for (let index = 0; index < text.length; index++) buffer[position + index] = text.charCodeAt(index);
  out.position += text.length;
}

function writeString(text: string, out: ContentWriter): void {
  if (text.length > SHORT_TEXT) return out.writeText(jsonString(text));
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
