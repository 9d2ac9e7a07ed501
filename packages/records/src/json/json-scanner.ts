import { JsonSyntaxError, parseJson, type JsonObject, type JsonValue } from '@headrace/expression/json';
import { DataLossError, type Content } from '@headrace/sdk';
import type { JsonDecoder } from '../batch/cells.ts';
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
import { Scanner, type ScannerPlan } from '../scanning/scanner.ts';
import { failedAt } from '../values/coerce.ts';
import { NO_FORMATS, type TimeFormats } from '../values/moment.ts';
import type { RecordValue, Value } from '../values/value.ts';
import { CellDecoder } from './cell-decoder.ts';
import { formOf, isSpace, JsonChecker } from './checker.ts';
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

/** In place of a field's index. */
const WHOLE_RECORD = -1;

interface JsonState {
  /** The traits of the records of the last batch, together. */
  traits: number;
  /** How many arrays of records are open, and what came last in the innermost. */
  depth: number;
  last: 'start' | 'item' | 'comma';
  /** With a starting field: whether the position is outside its value, how deep, and how deep it was found. */
  seeking: boolean;
  outerDepth: number;
  foundDepth: number;
}

interface JsonPlan extends ScannerPlan {
  readonly settings: Omit<JsonReaderSettings, 'formats'>;
  readonly records: Omit<JsonRecords, 'field' | 'record'>;
  readonly width: number;
}

/**
 * Finds the records in a sequence of JSON objects and arrays of them. After a record's fields come two more cells: its
 * original, and the extras of one that was decoded whole.
 */
export class JsonScanner extends Scanner<JsonState> {
  private readonly settings: JsonReaderSettings;
  private readonly records: JsonRecords;
  /** The number of fields that get cells. */
  private readonly width: number;
  private readonly checker: JsonChecker;
  private readonly cells: CellDecoder;
  private planned: JsonPlan | undefined = undefined;

  constructor(content: Content, settings: JsonReaderSettings, records: JsonRecords, width: number, transient: boolean) {
    const seeking = settings.startingField !== undefined;
    super(content, transient, { traits: 0, depth: 0, last: 'start', seeking, outerDepth: 0, foundDepth: -1 });
    this.settings = settings;
    this.records = records;
    this.width = width;
    this.cells = new CellDecoder(settings.formats);
    this.checker = new JsonChecker(this.window, settings.longestString ?? 2 ** 30, this.decode.bind(this));
  }

  static twin(content: Content, { settings, records, width }: JsonPlan): JsonScanner {
    const undecoding = { ...records, field: () => null, record: () => undefined };
    return new JsonScanner(content, { ...settings, formats: NO_FORMATS }, undecoding, width, true);
  }

  get traits(): number {
    return this.state.traits;
  }

  protected scan(limit: number): number {
    const stride = (this.width + 2) * 2;
    this.state.traits = 0;
    let rows = 0;
    for (; rows < limit && this.findRecord(); rows++) {
      const end = this.scanRecord(this.position, this.records.keepsCells ? rows * stride : 0);
      if (end === INCOMPLETE) break;
      this.position = end;
      this.endItem();
    }
    return rows;
  }

  protected override plan(): JsonPlan | undefined {
    const { comments, longestString, startingField } = this.settings;
    const { keepsCells, members, asWritten } = this.records;
    if (members === undefined) return undefined;
    if (this.planned?.records.members === members) return this.planned;
    const [settings, records] = [
      { comments, longestString, startingField },
      { keepsCells, members, asWritten },
    ];
    return (this.planned = { format: 'json', settings, records, width: this.width });
  }

  protected override readonly decodeJson: JsonDecoder = (text, type, form) =>
    type.kind === 'string'
      ? (this.records.record(parseJson(text) as JsonObject)!.original ?? null)
      : this.cells.decode(text, type, form === Form.json);

  protected override decode(field: number, start: number, end: number, cell: number): void {
    const { records, width } = this;
    if (this.leavesDecoding(field, start, end, cell)) return;
    if (field !== WHOLE_RECORD)
      return this.store(
        cell,
        this.converting(start, end, (json) => records.field(field, json), true),
      );
    const record = this.converting(start, end, (json) => records.record(json as JsonObject));
    if (record === undefined) return;
    for (let index = 0; index < width; index++) this.store(cell + index * 2, record.values[index]);
    this.store(cell + width * 2, record.original);
    this.store(cell + width * 2 + 2, record.extras);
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
        this.state.traits |= traits;
        return end;
      }
    }
    const end = this.skipValue(start);
    if (end === INCOMPLETE) return end;
    this.decode(WHOLE_RECORD, start, end, firstCell);
    this.state.traits |= Trait.irregular;
    return end;
  }

  private converting<T>(start: number, end: number, convert: (json: JsonValue) => T, isChecked = false): T {
    try {
      const { bytes } = this.window;
      const text = bytes.toString(undefined, start, end);
      if (!isChecked || bytes[start] !== QUOTE) return convert(parseJson(text, { comments: this.settings.comments }));
      return convert(text.includes('\\') ? (JSON.parse(text) as string) : text.slice(1, -1));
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
    const { window, state } = this;
    const { bytes, end } = window;
    for (let at = this.position; ; this.position = at) {
      while (isSpace(bytes[at]!)) at++;
      this.position = at;
      if (at >= end) {
        const isOpen = state.depth > 0 || state.outerDepth > 0;
        if (window.isLast && isOpen) throw window.malformed(at, 'The JSON ends before its last bracket is closed.');
        return false;
      }
      const byte = bytes[at]!;
      const expectsItem = state.depth === 0 || state.last !== 'item';
      if (byte === OPEN_OBJECT && expectsItem && !state.seeking) return true;
      if (byte === SLASH && this.settings.comments) at = this.skipComment(at);
      else at = state.seeking ? this.seek(at) : this.punctuation(at, expectsItem);
      if (at === INCOMPLETE) return false;
    }
  }

  private punctuation(at: number, expectsItem: boolean): number {
    const { window, state } = this;
    const byte = window.bytes[at];
    if (byte === OPEN_ARRAY && expectsItem) {
      state.depth++;
      state.last = 'start';
    } else if (byte === COMMA && !expectsItem) {
      state.last = 'comma';
    } else if (byte === CLOSE_ARRAY && state.depth > 0 && state.last !== 'comma') {
      state.depth--;
      this.endItem();
    } else {
      const found = window.bytes.toString(undefined, at, Math.min(at + 80, window.end)).split(/[\r\n]/)[0]!;
      if (state.depth === 0 && state.foundDepth >= 0 && found.startsWith('null')) {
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
    const { state } = this;
    state.last = 'item';
    state.seeking = state.depth === 0 && state.foundDepth >= 0;
  }

  /** Passes one token outside the starting field. */
  private seek(start: number): number {
    const { state } = this;
    const { bytes, end, isLast } = this.window;
    const byte = bytes[start]!;
    if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) state.outerDepth++;
    else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) state.outerDepth--;
    else if (state.outerDepth <= 0) throw this.window.malformed(start, 'Expected a JSON object or array.');
    if (byte !== QUOTE) return start + 1;
    const after = this.skipValue(start);
    let at = after;
    while (at !== INCOMPLETE && isSpace(bytes[at]!)) at++;
    if (at === INCOMPLETE || (at >= end && !isLast)) return INCOMPLETE;
    const mayMatch = bytes[at] === COLON && (state.foundDepth < 0 || state.foundDepth === state.outerDepth);
    if (!mayMatch || this.converting(start, after, (name) => name !== this.settings.startingField)) return at;
    state.foundDepth = state.outerDepth;
    state.seeking = false;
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
