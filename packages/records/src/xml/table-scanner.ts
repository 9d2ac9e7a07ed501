import { utf8 } from '@headrace/java-compat';
import type { Content } from '@headrace/sdk';
import * as Form from '../batch/form.ts';
import { RecordBatch } from '../batch/record-batch.ts';
import * as Check from '../scanning/check.ts';
import { BACKSLASH, CR, LF, MISFIT, QUOTE, SLASH, SPACE } from '../scanning/marks.ts';
import { checkFor, scanWholeNumber } from '../scanning/numbers.ts';
import { Scanner } from '../scanning/scanner.ts';
import { isBooleanWord, isUnlikeOthers } from '../scanning/words.ts';
import type { Schema } from '../schema/schema.ts';
import { hasFormats, type TimeFormats } from '../values/moment.ts';
import type { Value } from '../values/value.ts';
import { Entities } from './entities.ts';
import { xmlName } from './names.ts';
import { isXmlSpace, XmlScanner } from './scanner.ts';
import { NOT_XML, xmlCharset } from './text.ts';

export interface XmlTable {
  readonly schema: Schema;
  readonly formats: TimeFormats;
  /** The schema is provisional, so `decode` must see whatever might widen it. */
  readonly watches: boolean;
  readonly transient: boolean;
  /** The value of text that is not plainly of its field's type. */
  decode(field: number, text: string): Value | undefined;
}

interface Tag {
  /** `name>` in words of four bytes. */
  readonly words: Int32Array;
  readonly lastMask: number;
  readonly size: number;
  /** -1 if the schema lacks it. */
  readonly field: number;
  /** The tag that came next, the last time. */
  follower: Tag | undefined;
  /** The last row that had it. */
  row: number;
}

const [LESS, GREATER, TAB] = [0x3c, 0x3e, 0x09];
const PROLOG = /^(?:<\?xml[^>]*>)?\s*<[^!?<>][^<>]*(?<!\/)>/;
const MOST_TAGS = 10_000;

const [NOT_PLAIN, NEEDS_DECODING, ENDS_TEXT] = [1, 2, 4];
const TRAITS = Uint8Array.from({ length: 256 }, (_, byte) => {
  if (byte === LESS || byte === 0) return ENDS_TEXT;
  if (byte === LF || byte === TAB || byte === QUOTE || byte === BACKSLASH || byte >= 0xf0) return NOT_PLAIN;
  // 0xef starts U+FFFE and U+FFFF.
  return byte < SPACE || byte === 0x26 || byte === GREATER || byte === 0xef ? NEEDS_DECODING : 0;
});

/**
 * A short cut for the commonest XML, a list of records whose elements hold only text: their values stay bytes. It
 * stops at the first thing of any other kind, faults included, and returns whether it reached the end.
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

class TableScanner extends Scanner {
  isComplete = false;
  private readonly table: XmlTable;
  private readonly checks: Uint8Array;
  /** As it stands after the root's start tag. */
  private readonly root: XmlScanner;
  private readonly tags = new Map<string, Tag>();
  private readonly entities = new Entities();
  private record: Tag | undefined = undefined;
  private row = 0;

  constructor(content: Content, table: XmlTable) {
    super(content, table.transient, {});
    const textCheck = !table.watches ? Check.text : hasFormats(table.formats) ? Check.none : Check.textUnlikeOthers;
    this.table = table;
    this.checks = Uint8Array.from(table.schema.fields, ({ type }) =>
      type.kind === 'string' ? textCheck : checkFor(type),
    );
    const prolog = PROLOG.exec(this.window.bytes.toString('latin1', this.position, Math.min(this.window.end, 4096)));
    this.position += prolog?.[0].length ?? 0;
    this.root = new XmlScanner(content.slice(0, this.position));
    if (prolog === null || this.root.next() !== 'start') this.close();
  }

  protected scan(limit: number): number {
    const { bytes, end, isLast } = this.window;
    const stride = this.checks.length * 2;
    let rows = 0;
    for (let at; rows < limit && (at = this.scanRow(this.position, rows * stride)) !== MISFIT; rows++)
      this.position = at;
    if (rows < limit && isLast) {
      const [before, after, more] = bytes.toString('utf8', this.position, end).split(this.root.name.endTag, 3);
      this.isComplete = after !== undefined && more === undefined && isXmlSpace(before! + after);
    }
    // Elsewhere in the window, the row may merely be cut off.
    if (rows === 0 && this.position === 0) this.close();
    return rows;
  }

  protected plan(): undefined {}

  protected decode(): void {}

  /** The hot loop. Returns where the record ends. */
  private scanRow(start: number, firstCell: number): number {
    const { bytes, view, cells } = this.window;
    const row = ++this.row;
    let at = afterSpace(bytes, start);
    if (bytes[at++] !== LESS) return MISFIT;
    const record = (this.record ??= this.tagAt(at));
    if (record === undefined || !isAt(view, at, record)) return MISFIT;
    at += record.size;
    for (let cell = firstCell + this.checks.length * 2 - 1; cell > firstCell; cell -= 2) cells[cell] = Form.missing;
    for (let last = record; ;) {
      at = afterSpace(bytes, at);
      if (bytes[at++] !== LESS) return MISFIT;
      if (bytes[at] === SLASH) return last !== record && isAt(view, at + 1, record) ? at + 1 + record.size : MISFIT;
      let tag = last.follower;
      if (tag === undefined || !isAt(view, at, tag)) tag = last.follower = this.tagAt(at);
      if (tag === undefined || tag === record || tag.row === row) return MISFIT;
      if (tag.field < 0 && this.table.watches) return MISFIT;
      (last = tag).row = row;
      const from = (at += tag.size);
      if (bytes[from - 1] === SLASH) {
        if (bytes[at++] !== GREATER) return MISFIT;
        continue;
      }
      let traits = 0;
      while ((traits |= TRAITS[bytes[at]!]!) < ENDS_TEXT) at++;
      if (bytes[at] !== LESS || bytes[at + 1] !== SLASH || !isAt(view, at + 2, tag)) return MISFIT;
      if (at > from && !this.fill(tag.field, firstCell + tag.field * 2, from, at, traits)) return MISFIT;
      at += 2 + tag.size;
    }
  }

  private fill(field: number, cell: number, from: number, to: number, traits: number): boolean {
    const { bytes, cells } = this.window;
    // An alias of a field that has its value.
    if (field >= 0 && cells[cell + 1] !== Form.missing) return false;
    if ((traits & NEEDS_DECODING) === 0) {
      if (field < 0) return true;
      cells[cell] = from;
      cells[cell + 1] = this.entryFor(this.checks[field]!, from, to, traits & NOT_PLAIN ? Form.text : Form.plain);
      if (cells[cell + 1] !== 0) return true;
    }
    const written = bytes.toString(undefined, from, to);
    if (NOT_XML.test(written) || written.includes(']]>')) return false;
    const text = this.entities.resolve(written.replace(/\r\n?/g, '\n'));
    if (field >= 0) this.store(cell, this.table.decode(field, text));
    return true;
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

  /** The tag whose name starts here, and ends in `>` or `/`. */
  private tagAt(start: number): Tag | undefined {
    const { bytes } = this.window;
    let end = start;
    while (bytes[end]! > SPACE && bytes[end] !== GREATER && bytes[end] !== SLASH) end++;
    if (bytes[end]! <= SPACE) return undefined;
    const text = bytes.toString(undefined, start, end);
    let tag = this.tags.get(text);
    if (tag === undefined && this.tags.size < MOST_TAGS) {
      const name = xmlName(text);
      // A second prefix could be undeclared, or hide that an element repeats.
      if (name?.prefix !== this.root.name.prefix) return undefined;
      this.tags.set(text, (tag = tagOf(text, this.table.schema.indexOf(name.local))));
    }
    return tag;
  }
}

function tagOf(name: string, field: number): Tag {
  const bytes = Buffer.from(`${name}>\0\0\0`);
  const size = bytes.length - 3;
  const words = Int32Array.from({ length: Math.ceil(size / 4) }, (_, index) => bytes.readInt32LE(index * 4));
  return { words, lastMask: (-1 >>> ((-size & 3) * 8)) | 0, size, field, follower: undefined, row: 0 };
}

function isAt(view: DataView, at: number, { words, lastMask }: Tag): boolean {
  const last = words.length - 1;
  for (let index = 0; index < last; index++) if (view.getInt32(at + index * 4, true) !== words[index]) return false;
  return (view.getInt32(at + last * 4, true) & lastMask) === words[last];
}

function afterSpace(bytes: Buffer, start: number): number {
  let at = start;
  for (let byte; (byte = bytes[at]!) <= SPACE && (byte === SPACE || byte === LF || byte === TAB || byte === CR);) at++;
  return at;
}
