import { utf8 } from '@headrace/java-compat';
import type { Content } from '@headrace/sdk';
import { ByteColumn } from '../batch/byte-column.ts';
import * as Form from '../batch/form.ts';
import { RecordBatch } from '../batch/record-batch.ts';
import * as Check from '../scanning/check.ts';
import { startsAt } from '../scanning/fixed-text.ts';
import { BACKSLASH, CR, LF, MISFIT, QUOTE, SLASH, SPACE } from '../scanning/marks.ts';
import { scanWholeNumber } from '../scanning/numbers.ts';
import { Scanner } from '../scanning/scanner.ts';
import { isBooleanWord, isUnlikeOthers } from '../scanning/words.ts';
import type { DataType } from '../schema/types.ts';
import { RecordValue, type Value } from '../values/value.ts';
import { Entities } from './entities.ts';
import { isXmlSpace, XmlScanner } from './scanner.ts';
import { Places, type Place, type TableLayout } from './table-places.ts';
import { isAt, nameAt, Tags, type Tag } from './table-tags.ts';
import { NOT_XML, xmlCharset } from './text.ts';

export interface XmlTable extends TableLayout {
  readonly transient: boolean;
  /** The value of text that is not plainly of its type. `path` names its field, from the record down. */
  decode(path: readonly string[], type: DataType, text: string, isAttribute: boolean): Value;
}

/** Those of a nested record. Undefined for the outermost, whose values are cells. */
type Values = (Value | undefined)[] | undefined;

const LESS = 0x3c;
const GREATER = 0x3e;
const EQUALS = 0x3d;
const BANG = 0x21;
const APOSTROPHE = 0x27;
const TAB = 0x09;
/** Rows this near the end wait for the next window: each new way to be cut off would recompile the hot loop. */
const MARGIN = 4096;
const PROLOG = /^(?:<\?[^>]*>|<!--(?:[^-]|-(?!-))*-->|\s)*<[^!?<>][^<>]*(?<!\/)>/;
const SECTION_START = '<![CDATA[';
const SECTION = /<!\[CDATA\[([^]*?)\]\]>/;

const NOT_PLAIN = 1;
const NEEDS_DECODING = 2;
const ENDS_TEXT = 4;
const TRAITS = Uint8Array.from({ length: 256 }, (_, byte) => {
  if (byte === LESS || byte === 0) return ENDS_TEXT;
  if (byte === LF || byte === TAB || byte === QUOTE || byte === BACKSLASH || byte >= 0xf0) return NOT_PLAIN;
  // 0xef starts U+FFFE and U+FFFF.
  return byte < SPACE || byte === 0x26 || byte === GREATER || byte === 0xef ? NEEDS_DECODING : 0;
});

/**
 * A short cut for the commonest XML, a list of records whose elements hold either text or elements. The outermost
 * values stay bytes, and nested ones are made straight from them. It stops at the first thing of any other kind, faults
 * included, and returns whether it reached the end.
 */
export function* scanXmlTable(content: Content, table: XmlTable): Generator<RecordBatch, boolean> {
  const { schema } = table;
  if (xmlCharset(content) !== utf8) return false;
  try {
    const scanner = new TableScanner(content, table);
    for (let rows; (rows = scanner.next(schema.fields.length));) {
      const { column, length } = rows;
      const columns = schema.fields.map(({ type }, index) => column(index, type));
      yield new RecordBatch(schema, columns, length);
    }
    return scanner.isComplete;
  } catch {
    return false;
  }
}

/** Each method that scans returns where its part ends, or `MISFIT`. */
class TableScanner extends Scanner {
  isComplete = false;
  private readonly table: XmlTable;
  /** As it stands after the root's start tag. */
  private readonly root: XmlScanner;
  private readonly places: Places;
  private readonly records = new Tags<Place>();
  private readonly entities = new Entities();
  /** The cell of a nested value, until it is decoded. */
  private readonly scratch = new Int32Array(2);
  private firstCell = 0;
  /** Numbers the elements, to tell what repeats within one. */
  private count = 0;

  constructor(content: Content, table: XmlTable) {
    super(content, table.transient, {});
    this.table = table;
    const prolog = PROLOG.exec(this.window.bytes.toString('latin1', this.position, Math.min(this.window.end, 4096)));
    this.position += prolog?.[0].length ?? 0;
    this.root = new XmlScanner(content.slice(0, this.position));
    if (prolog === null) this.close();
    else while (this.root.next() !== 'start');
    this.places = new Places(table, this.root.namespaces);
  }

  protected scan(limit: number): number {
    const { bytes, end, isLast } = this.window;
    const stride = this.table.schema.fields.length * 2;
    let rows = 0;
    const stop = isLast ? end : end - MARGIN;
    while (rows < limit && (rows === 0 || this.position < stop)) {
      const at = this.scanRow(this.position, rows * stride, stride);
      if (at === MISFIT) break;
      this.position = at;
      rows++;
    }
    if (rows < limit && isLast) {
      const [before, after, more] = bytes.toString('utf8', this.position, end).split(this.root.name.endTag, 3);
      this.isComplete = after !== undefined && more === undefined && isXmlSpace(before! + after);
    }
    // Elsewhere in the window, the row may merely be cut off.
    if (rows === 0 && this.position === 0) this.close();
    return rows;
  }

  private scanRow(start: number, firstCell: number, stride: number): number {
    const { bytes, cells } = this.window;
    const at = afterSpace(bytes, start);
    const tag = bytes[at] === LESS ? this.tagAt(at + 1, this.records, this.records, undefined) : undefined;
    if (tag === undefined) return MISFIT;
    this.firstCell = firstCell;
    for (let cell = firstCell + stride - 1; cell > firstCell; cell -= 2) cells[cell] = Form.missing;
    return this.scanRecord(at + 1 + tag.size, tag, undefined);
  }

  /** The hot loop. It starts after the name in the start tag. */
  private scanRecord(start: number, tag: Tag<Place>, values: Values): number {
    const { bytes } = this.window;
    const { place } = tag;
    const number = ++this.count;
    const open = bytes[start] === GREATER ? start : this.scanAttributes(start, place, number, values);
    if (open === MISFIT) return MISFIT;
    let at = bytes[open] === SLASH ? open : afterSpace(bytes, open + 1);
    if (bytes[at] !== LESS || bytes[at + 1] === SLASH || bytes[at + 1] === BANG)
      return this.scanChildless(open, at, tag, number, values);
    for (let last: Tags<Place> | Tag<Place> = place.elements; bytes[at + 1] !== SLASH;) {
      const child = this.tagAt(at + 1, last, place.elements, place);
      if (child === undefined || !enters(child.place, number)) return MISFIT;
      last = child;
      at += 1 + child.size;
      at = child.place.schema === undefined ? this.scanLeaf(at, child, values) : this.scanNested(at, child, values);
      if (at === MISFIT || bytes[(at = afterSpace(bytes, at))] !== LESS) return MISFIT;
    }
    return this.scanEndTag(at, tag);
  }

  private scanNested(start: number, tag: Tag<Place>, outer: Values): number {
    const { place } = tag;
    const values = place.blank.slice();
    const end = this.scanRecord(start, tag, values);
    let index = 0;
    while (index < values.length && values[index] === undefined) index++;
    if (index < values.length) this.put(place, new RecordValue(place.schema!, values), outer);
    return end;
  }

  /** The rest of a record without elements. `open` is the `>` or `/` of its start tag, and `at` is after any space. */
  private scanChildless(open: number, at: number, tag: Tag<Place>, number: number, values: Values): number {
    const { bytes } = this.window;
    const isEmpty = bytes[open] === SLASH;
    const hasText = !isEmpty && (bytes[at] !== LESS || bytes[at + 1] === BANG);
    // Without attributes, inference takes it for text or refuses it.
    if (this.table.watches && tag.place.filledIn !== number && (hasText || values === undefined)) return MISFIT;
    if (!hasText) return isEmpty ? open + 2 : this.scanEndTag(at, tag);
    const content = this.places.contentOf(tag.place);
    return content !== undefined && enters(content, number) ? this.scanText(open + 1, tag, content, values) : MISFIT;
  }

  private scanLeaf(start: number, tag: Tag<Place>, values: Values): number {
    const { bytes } = this.window;
    if (bytes[start] === GREATER) return this.scanText(start + 1, tag, tag.place, values);
    const open = this.scanAttributes(start, tag.place, ++this.count, values);
    if (open === MISFIT) return MISFIT;
    return bytes[open] === SLASH ? open + 2 : this.scanText(open + 1, tag, tag.place, values);
  }

  /** Ends at the `>` or `/>` of the start tag. */
  private scanAttributes(start: number, place: Place, number: number, values: Values): number {
    const { bytes } = this.window;
    for (let end = start, last: Tags<Place> | Tag<Place> = place.attributes; ;) {
      let at = afterSpace(bytes, end);
      if (bytes[bytes[at] === SLASH ? at + 1 : at] === GREATER) return at;
      const tag: Tag<Place> | undefined = at > end ? this.tagAt(at, last, place.attributes, place) : undefined;
      if (tag === undefined || tag.seenIn === number || !enters(tag.place, number)) return MISFIT;
      (last = tag).seenIn = number;
      if (tag.place.field >= 0) place.filledIn = number;
      at = afterSpace(bytes, at + tag.size);
      if (bytes[at] !== EQUALS) return MISFIT;
      const quote = bytes[(at = afterSpace(bytes, at + 1))];
      if (quote !== QUOTE && quote !== APOSTROPHE) return MISFIT;
      const from = ++at;
      let traits = 0;
      for (let byte; (byte = bytes[at]!) !== quote; at++) if ((traits |= TRAITS[byte]!) >= ENDS_TEXT) return MISFIT;
      // It would take back a prefix that the root declares.
      if (at === from && tag.name.prefix === 'xmlns') return MISFIT;
      const isPlain = traits === 0 && at > from && this.fill(tag.place, from, at, Form.plain, values);
      if (!isPlain && !this.fillDecoded(tag.place, from, at, true, values)) return MISFIT;
      end = at + 1;
    }
  }

  /** With the end tag. */
  private scanText(from: number, tag: Tag<Place>, place: Place, values: Values): number {
    const { bytes } = this.window;
    let at = from;
    let traits = 0;
    while ((traits |= TRAITS[bytes[at]!]!) < ENDS_TEXT) at++;
    if (bytes[at + 1] === BANG) {
      at = this.afterSections(at);
      traits = NEEDS_DECODING;
    }
    const end = this.scanEndTag(at, tag);
    if (end === MISFIT || at === from) return end;
    const form = traits & NOT_PLAIN ? Form.text : Form.plain;
    if ((traits & NEEDS_DECODING) === 0 && this.fill(place, from, at, form, values)) return end;
    return this.fillDecoded(place, from, at, false, values) ? end : MISFIT;
  }

  /** Where the next markup starts that is not a whole CDATA section. */
  private afterSections(start: number): number {
    const { bytes, end } = this.window;
    let at = start;
    while (bytes.toString('latin1', at, at + SECTION_START.length) === SECTION_START) {
      const close = bytes.indexOf(']]>', at);
      const next = close < 0 ? close : bytes.indexOf(LESS, close);
      if (next < 0 || next >= end) break;
      at = next;
    }
    return at;
  }

  private scanEndTag(at: number, tag: Tag<Place>): number {
    const { bytes, view } = this.window;
    const end = at + 2 + tag.size;
    const isEnd =
      bytes[at] === LESS && bytes[at + 1] === SLASH && startsAt(view, at + 2, tag) && bytes[end] === GREATER;
    return isEnd ? end + 1 : MISFIT;
  }

  /** The tag whose name starts here: mostly the one that followed `last` before. */
  private tagAt(
    at: number,
    last: Tags<Place> | Tag<Place>,
    tags: Tags<Place>,
    parent: Place | undefined,
  ): Tag<Place> | undefined {
    const { bytes, view } = this.window;
    const { follower } = last;
    if (follower !== undefined && isAt(view, at, follower)) return follower;
    return (last.follower = tags.find(bytes, view, at) ?? this.places.learn(nameAt(bytes, at) ?? '', tags, parent));
  }

  /** False unless the bytes are plainly of the place's type. */
  private fill(place: Place, from: number, to: number, form: number, values: Values): boolean {
    if (place.field < 0) return true;
    const entry = this.entryFor(place.check, from, to, form);
    if (entry === 0) return false;
    const staysBytes = values === undefined && !place.isList;
    const cells = staysBytes ? this.window.cells : this.scratch;
    const cell = staysBytes ? this.firstCell + place.field * 2 : 0;
    cells[cell] = from;
    cells[cell + 1] = entry;
    if (staysBytes) return true;
    if (place.column?.source !== this.source) place.column = new ByteColumn(place.type, 1, this.source, cells, 0, 2);
    this.put(place, place.column.get(0), values);
    return true;
  }

  /** False if the text is not well-formed. */
  private fillDecoded(place: Place, from: number, to: number, isAttribute: boolean, values: Values): boolean {
    const written = this.window.bytes.toString(undefined, from, to);
    if (NOT_XML.test(written)) return false;
    const normal = isAttribute ? written.replace(/\r\n|[\r\n\t]/g, ' ') : written.replace(/\r\n?/g, '\n');
    // The sections are at the odd indexes.
    const parts = normal.includes('<') ? normal.split(SECTION) : [normal];
    let text = '';
    for (let index = 0; index < parts.length; index += 2) {
      if (parts[index]!.includes(']]>')) return false;
      text += this.entities.resolve(parts[index]!) + (parts[index + 1] ?? '');
    }
    if (place.field >= 0) this.put(place, this.table.decode(place.path, place.type, text, isAttribute), values);
    return true;
  }

  private put(place: Place, item: Value, values: Values): void {
    if (item === null) return;
    if (place.items !== undefined) return void place.items.push(item);
    const value = place.isList ? (place.items = [item]) : item;
    if (values === undefined) this.store(this.firstCell + place.field * 2, value);
    else values[place.field] = value;
  }

  /** The second entry of a cell that can stay bytes, or 0. */
  private entryFor(check: number, from: number, to: number, form: number): number {
    const { bytes, view } = this.window;
    if (check === Check.boolean) return isBooleanWord(view, from, to) ? (to << Form.BITS) | Form.bare : 0;
    if (check < Check.text) return check === Check.none ? 0 : scanWholeNumber(bytes, from, to, check);
    const first = bytes[from]!;
    // Unicode's other spaces start with these bytes.
    if (first <= SPACE || (first >= 0xe1 && first <= 0xe3)) return 0;
    const fits = check === Check.text || (bytes[to - 1]! > SPACE && isUnlikeOthers(bytes, from, to));
    return fits ? (to << Form.BITS) | form : 0;
  }
}

/** Notes that the element of this number has the place. False if it repeats there, and cannot. */
function enters(place: Place, number: number): boolean {
  if (place.seenIn === number) return place.isList || place.field < 0;
  place.seenIn = number;
  if (place.isList) place.items = undefined;
  return true;
}

function afterSpace(bytes: Buffer, start: number): number {
  let at = start;
  for (let byte; (byte = bytes[at]!) <= SPACE && (byte === SPACE || byte === LF || byte === TAB || byte === CR);) at++;
  return at;
}
