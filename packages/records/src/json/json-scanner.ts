import { JsonSyntaxError, parseJson, type JsonObject, type JsonValue } from '@headrace/expression/json';
import { DataLossError, type Content } from '@headrace/sdk';
import * as Form from '../batch/form.ts';
import { excerpt } from '../errors.ts';
import {
  BACKSLASH,
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  INCOMPLETE,
  MISFIT,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  SLASH,
  STAR,
} from '../scanning/marks.ts';
import { Scanner } from '../scanning/scanner.ts';
import { failedAt } from '../values/coerce.ts';
import type { TimeFormats } from '../values/moment.ts';
import type { RecordValue, Value } from '../values/value.ts';
import { formOf, isSpace, JsonChecker } from './checker.ts';
import { fromJson } from './json-values.ts';
import type { Members } from './shape.ts';
import * as Trait from './trait.ts';

export interface JsonReaderSettings {
  readonly formats: TimeFormats;
  readonly comments?: boolean;
  readonly longestString?: number;
  /** The records are the value of the first member with this name, at any depth. */
  readonly startingField?: string | undefined;
}

/** What the scanner asks about whatever does not plainly fit. */
export interface JsonRecords {
  readonly keepsCells: boolean;
  /** Undefined if every record is to be decoded. It may change during a scan that keeps no cells. */
  readonly members: Members | undefined;
  /** A record is decoded whole if any of its values would be converted, respelled or dropped. */
  readonly asWritten?: boolean;
  field(index: number, json: JsonValue): Value;
  /** Undefined in a scan that keeps no cells. */
  record(json: JsonObject): RecordValue | undefined;
}

const SCALAR = /^(?:"|-?\d|true\b|false\b|null\b)/;

/**
 * Finds the records in a sequence of JSON objects and arrays of them. After a record's fields come two more cells: its
 * original, and the extras of one that was decoded whole.
 */
export class JsonScanner extends Scanner {
  /** The traits of the records of the last batch, together. */
  traits = 0;
  private readonly settings: JsonReaderSettings;
  private readonly records: JsonRecords;
  /** The number of fields that get cells. */
  private readonly width: number;
  private readonly checker: JsonChecker;
  /** How many arrays of records are open, and what came last in the innermost. */
  private depth = 0;
  private last: 'start' | 'item' | 'comma' = 'start';
  /** With a starting field: whether the position is outside its value, how deep, and how deep it was found. */
  private seeking: boolean;
  private outerDepth = 0;
  private foundDepth = -1;

  constructor(content: Content, settings: JsonReaderSettings, records: JsonRecords, width: number, transient: boolean) {
    super(content, transient);
    this.settings = settings;
    this.records = records;
    this.width = width;
    this.seeking = settings.startingField !== undefined;
    this.checker = new JsonChecker(this.window, settings.longestString ?? 2 ** 30, (index, start, end, cell) => {
      this.store(
        cell,
        this.converting(start, end, (json) => records.field(index, json)),
      );
    });
  }

  protected scan(limit: number): number {
    const { bytes } = this.window;
    const stride = (this.width + 2) * 2;
    const { formats } = this.settings;
    this.source.decodeJson = (start, end, type) => {
      const json = parseJson(bytes.toString(undefined, start, end));
      return type.kind === 'string'
        ? (this.records.record(json as JsonObject)!.original ?? null)
        : fromJson(json, type, formats);
    };
    this.traits = 0;
    let rows = 0;
    for (; rows < limit && this.findRecord(); rows++) {
      const end = this.scanRecord(this.position, this.records.keepsCells ? rows * stride : 0);
      if (end === INCOMPLETE) break;
      this.position = end;
      this.endItem();
    }
    return rows;
  }

  private scanRecord(start: number, firstCell: number): number {
    const { checker, window } = this;
    const { members } = this.records;
    const cell = firstCell + this.width * 2;
    if (members !== undefined && members.known.length * 2 + 4 <= window.cells.length) {
      checker.traits = 0;
      let end = checker.regularRecord(members, start, firstCell);
      if (end === MISFIT) {
        checker.traits = 0;
        end = checker.object(members, start, 1, firstCell);
      }
      if (end !== MISFIT && !(this.records.asWritten && checker.traits & ~(Trait.spaced | Trait.nulls))) {
        const { cells } = window;
        const { traits } = checker;
        const hasOriginal = (traits & (Trait.irregular | Trait.nulls)) === Trait.irregular;
        cells[cell] = start;
        cells[cell + 1] = hasOriginal ? (end << Form.BITS) | formOf(traits) : Form.nil;
        cells[cell + 3] = Form.missing;
        this.traits |= traits;
        return end;
      }
    }
    return this.decodeRecord(start, firstCell);
  }

  private decodeRecord(start: number, firstCell: number): number {
    const end = this.skipValue(start);
    if (end === INCOMPLETE) return end;
    const record = this.converting(start, end, (json) => this.records.record(json as JsonObject));
    if (record === undefined) return end;
    for (let index = 0; index < this.width; index++) this.store(firstCell + index * 2, record.values[index]);
    this.store(firstCell + this.width * 2, record.original);
    this.store(firstCell + this.width * 2 + 2, record.extras);
    this.traits |= Trait.irregular;
    return end;
  }

  private converting<T>(start: number, end: number, convert: (json: JsonValue) => T): T {
    try {
      return convert(
        parseJson(this.window.bytes.toString(undefined, start, end), { comments: this.settings.comments }),
      );
    } catch (cause) {
      const line = this.window.lineAt(start);
      if (!(cause instanceof JsonSyntaxError)) throw failedAt(`Line ${line}`, cause);
      throw failedAt(
        `Line ${line + cause.line - 1}`,
        `The JSON is not valid: ${cause.message.replace(/^[^:]*: /, '')}`,
      );
    }
  }

  /** Moves to the start of the next record, if the window has one. */
  private findRecord(): boolean {
    const { window } = this;
    const { bytes, end } = window;
    for (let at = this.position; ; this.position = at) {
      while (isSpace(bytes[at]!)) at++;
      this.position = at;
      if (at >= end) {
        const isOpen = this.depth > 0 || this.outerDepth > 0;
        if (window.isLast && isOpen) throw window.malformed(at, 'The JSON ends before its last bracket is closed.');
        return false;
      }
      const byte = bytes[at]!;
      const expectsItem = this.depth === 0 || this.last !== 'item';
      if (byte === OPEN_OBJECT && expectsItem && !this.seeking) return true;
      if (byte === SLASH && this.settings.comments) at = this.skipComment(at);
      else at = this.seeking ? this.seek(at) : this.punctuation(at, expectsItem);
      if (at === INCOMPLETE) return false;
    }
  }

  private punctuation(at: number, expectsItem: boolean): number {
    const { window } = this;
    const byte = window.bytes[at];
    if (byte === OPEN_ARRAY && expectsItem) {
      this.depth++;
      this.last = 'start';
    } else if (byte === COMMA && !expectsItem) {
      this.last = 'comma';
    } else if (byte === CLOSE_ARRAY && this.depth > 0 && this.last !== 'comma') {
      this.depth--;
      this.endItem();
    } else {
      const found = window.bytes.toString(undefined, at, Math.min(at + 80, window.end)).split(/[\r\n]/)[0]!;
      if (this.depth === 0 && this.foundDepth >= 0 && found.startsWith('null')) {
        this.endItem();
        return at + 4;
      }
      const problem = `Expected ${expectsItem ? 'a JSON object' : '"," or "]"'}, but found ${excerpt(found)}.`;
      if (!expectsItem || !SCALAR.test(found)) throw window.malformed(at, problem);
      throw new DataLossError(`Line ${window.lineAt(at)}: ${problem} Only objects can be records.`);
    }
    return at + 1;
  }

  private endItem(): void {
    this.last = 'item';
    this.seeking = this.depth === 0 && this.foundDepth >= 0;
  }

  /** Passes one token outside the starting field. */
  private seek(start: number): number {
    const { bytes, end, isLast } = this.window;
    const byte = bytes[start]!;
    if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) this.outerDepth++;
    else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) this.outerDepth--;
    else if (this.outerDepth <= 0) throw this.window.malformed(start, 'Expected a JSON object or array.');
    if (byte !== QUOTE) return start + 1;
    const after = this.skipValue(start);
    let at = after;
    while (at !== INCOMPLETE && isSpace(bytes[at]!)) at++;
    if (at === INCOMPLETE || (at >= end && !isLast)) return INCOMPLETE;
    const mayMatch = bytes[at] === COLON && (this.foundDepth < 0 || this.foundDepth === this.outerDepth);
    if (!mayMatch || this.converting(start, after, (name) => name !== this.settings.startingField)) return at;
    this.foundDepth = this.outerDepth;
    this.seeking = false;
    return at + 1;
  }

  /** Finds where a string or an object ends, without checking what is in it. */
  private skipValue(start: number): number {
    const { window } = this;
    const { bytes, end } = window;
    const { comments, longestString = Infinity } = this.settings;
    for (let at = start, depth = 0; at !== INCOMPLETE && at < end;) {
      const byte = bytes[at]!;
      if (byte === SLASH && comments) {
        at = this.skipComment(at);
        continue;
      }
      const opened = at++;
      if (byte === QUOTE) {
        while (at < end && bytes[at] !== QUOTE && bytes[at] !== 0x0a) at += bytes[at] === BACKSLASH ? 2 : 1;
        if (at >= end) break;
        if (bytes[at] !== QUOTE)
          throw window.malformed(opened, 'The JSON is not valid: a string is not closed on its line.');
        if (at++ - opened - 1 > longestString)
          throw window.malformed(opened, 'A string is longer than Max String Length.');
      } else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) depth++;
      else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) depth--;
      if (depth === 0) return at;
    }
    if (window.isLast) throw window.malformed(start, 'The JSON value that starts here is never closed.');
    return INCOMPLETE;
  }

  private skipComment(start: number): number {
    const { window } = this;
    const second = window.bytes[start + 1];
    if (second !== STAR && second !== SLASH && start + 1 < window.end)
      throw window.malformed(start, 'A "/" starts no comment.');
    const closing = second === STAR ? '*/' : '\n';
    const found = window.bytes.subarray(0, window.end).indexOf(closing, start + 2);
    if (found >= 0) return found + closing.length;
    if (window.isLast && second !== SLASH) throw window.malformed(start, 'A comment starts here and is never closed.');
    return window.isLast ? window.end : INCOMPLETE;
  }
}
