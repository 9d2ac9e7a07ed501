import { jsonNumber, parseJson, quoteJson } from '@headrace/expression/json';
import {
  BACKSLASH,
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COMMA,
  MINUS,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  SPACE,
  ZERO,
} from '../scanning/marks.ts';
import { perSchema, type Schema } from '../schema/schema.ts';
import type { DataType } from '../schema/types.ts';
import type { TimeFormats } from '../values/moment.ts';
import { RecordValue, type Value } from '../values/value.ts';
import { fromJson, originalOf } from './json-values.ts';

const EXACT_DIGITS = 15;

const keysOf = perSchema((schema) => schema.fields.map(({ name }) => quoteJson(name)));

/**
 * Decodes JSON that the checker has passed, by its type, in one go. The result is what `fromJson` gives, to which it
 * leaves what is not plain. Its methods return undefined for an object or array that is not.
 */
export class CellDecoder {
  private readonly formats: TimeFormats;
  private text = '';
  private at = 0;
  private isRespelled = false;
  /** How many of these it has passed. */
  private spaces = 0;
  private nulls = 0;

  constructor(formats: TimeFormats) {
    this.formats = formats;
  }

  /** With `isRespelled`, an escape or a number in it may be written otherwise than we would. */
  decode(text: string, type: DataType, isRespelled: boolean): Value {
    this.text = text;
    this.isRespelled = isRespelled;
    this.at = this.spaces = this.nulls = 0;
    return this.value(type) ?? fromJson(parseJson(text), type, this.formats);
  }

  /** Moves to the next character that is no space. */
  private peek(): number {
    let code = this.text.charCodeAt(this.at);
    for (; code <= SPACE; this.spaces++) code = this.text.charCodeAt(++this.at);
    return code;
  }

  private value(type: DataType): Value | undefined {
    const first = this.peek();
    if (first === QUOTE) return this.string(type);
    if (first === OPEN_OBJECT) return type.kind === 'record' ? this.record(type.schema) : undefined;
    if (first === OPEN_ARRAY) return type.kind === 'array' ? this.array(type.element) : undefined;
    if (first <= 0x39) return this.number(type);
    this.at += first === 0x66 ? 5 : 4;
    if (first !== 0x6e) return type.kind === 'boolean' ? first === 0x74 : fromJson(first === 0x74, type, this.formats);
    this.nulls++;
    return null;
  }

  private record(schema: Schema): RecordValue | undefined {
    const { text, spaces, nulls, at: start } = this;
    const keys = keysOf(schema);
    const values = new Array<Value | undefined>(keys.length);
    for (let index = 0; index < keys.length; index++) values[index] = undefined;
    this.at++;
    for (let index = 0; this.peek() !== CLOSE_OBJECT; index++) {
      if (index === keys.length || !this.isAt(keys[index]!)) index = this.findKey(keys);
      if (index < 0) return undefined;
      this.at += keys[index]!.length;
      this.peek();
      this.at++;
      if ((values[index] = this.value(schema.fields[index]!.type)) === undefined) return undefined;
      if (this.peek() === COMMA) this.at++;
    }
    const written = text.slice(start, ++this.at);
    if (this.nulls > nulls) return new RecordValue(schema, values);
    return new RecordValue(
      schema,
      values,
      undefined,
      this.spaces > spaces || this.isRespelled ? respelling(written) : written,
    );
  }

  private isAt(key: string): boolean {
    const { text, at } = this;
    for (let index = 1; index < key.length; index++)
      if (text.charCodeAt(at + index) !== key.charCodeAt(index)) return false;
    return true;
  }

  private findKey(keys: readonly string[]): number {
    return keys.findIndex((key) => this.isAt(key));
  }

  private array(element: DataType): Value[] | undefined {
    const items: Value[] = [];
    for (this.at++; this.peek() !== CLOSE_ARRAY;) {
      const item = this.value(element);
      if (item === undefined) return undefined;
      items.push(item);
      if (this.peek() === COMMA) this.at++;
    }
    this.at++;
    return items;
  }

  private string(type: DataType): Value {
    const { text, at: start } = this;
    let end = start + 1;
    let hasEscape = false;
    for (let code; (code = text.charCodeAt(end)) !== QUOTE; end += code === BACKSLASH ? 2 : 1)
      hasEscape ||= code === BACKSLASH;
    this.at = end + 1;
    const value = hasEscape ? (JSON.parse(text.slice(start, end + 1)) as string) : text.slice(start + 1, end);
    return type.kind === 'string' ? value : fromJson(value, type, this.formats);
  }

  private number(type: DataType): Value {
    const { text, at: start } = this;
    const first = text.charCodeAt(start) === MINUS ? start + 1 : start;
    let at = first;
    let size = 0;
    let code = text.charCodeAt(at);
    for (; (code - ZERO) >>> 0 <= 9; code = text.charCodeAt(++at)) size = size * 10 + (code - ZERO);
    const wholeEnd = at;
    while (code > SPACE && code !== COMMA && code !== CLOSE_OBJECT && code !== CLOSE_ARRAY)
      code = text.charCodeAt(++at);
    this.at = at;
    const { kind } = type;
    if ((kind === 'int' || kind === 'long') && at === wholeEnd && at - first <= EXACT_DIGITS)
      return first > start ? 0 - size : size;
    const written = text.slice(start, at);
    return kind === 'double' ? Number(written) : fromJson(jsonNumber(written), type, this.formats);
  }
}

const respelling = (written: string) => (): string | undefined => originalOf(parseJson(written));
