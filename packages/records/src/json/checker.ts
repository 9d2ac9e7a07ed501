import * as Form from '../batch/form.ts';
import * as Check from '../scanning/check.ts';
import { startsAt } from '../scanning/fixed-text.ts';
import type { InputWindow } from '../scanning/input-window.ts';
import {
  BACKSLASH,
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  FALS,
  MISFIT,
  NULL,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  SPACE,
  TRUE,
} from '../scanning/marks.ts';
import { scanNumber } from '../scanning/numbers.ts';
import { notPlainIn } from '../scanning/words.ts';
import { ANY_SHAPE, type Member, type Members, type Shape } from './shape.ts';
import * as Trait from './trait.ts';
import { escapedUnit, unescapeInPlace } from './unescape.ts';

/** Deeper JSON is left to the parser, which has its own limit. */
const MAX_DEPTH = 100;
const SHORT_ESCAPES = Buffer.from('"\\bfnrt');
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/;

export const isSpace = (byte: number): boolean => byte === SPACE || byte === 0x0a || byte === 0x0d || byte === 0x09;

export function formOf(traits: number): number {
  if (traits & (Trait.respelled | Trait.extras)) return Form.json;
  if (traits & Trait.irregular) return traits & Trait.nulls ? Form.json : Form.sparseJson;
  return traits === 0 ? Form.compactJson : Form.completeJson;
}

/** Decodes a record's own field that does not fit its shape, and fills in its cell. */
export type FieldDecoder = (index: number, start: number, end: number, cell: number) => void;

/**
 * Checks JSON against a shape, on its bytes, building nothing. Each method takes the position of a value and returns
 * the one after it, or `MISFIT` if it is invalid, is cut off by the window, or needs converting.
 */
export class JsonChecker {
  /** What has been met since it was last set. */
  traits = 0;
  private readonly window: InputWindow;
  private readonly decodeField: FieldDecoder;
  private readonly longestString: number;
  /** The form of the last string. */
  private form = 0;

  constructor(window: InputWindow, longestString: number, decodeField: FieldDecoder) {
    this.window = window;
    this.longestString = longestString;
    this.decodeField = decodeField;
  }

  /** Checks a record whose members are all there, in order, and plain, and fills in its cells: the hot loop. */
  regularRecord({ known }: Members, start: number, firstCell: number): number {
    const { bytes, view, cells } = this.window;
    let at = start;
    for (let index = 0, cell = firstCell; index < known.length; index++, cell += 2) {
      if (index > 0 && bytes[at] !== COMMA) return MISFIT;
      if (bytes[++at] === SPACE) at++;
      const member = known[index]!;
      if (!startsAt(view, at, member) || bytes[(at += member.size)] !== COLON) return MISFIT;
      if (bytes[++at] === SPACE) at++;
      const { shape } = member;
      const first = bytes[at]!;
      if (first === QUOTE && shape.strings && !shape.ambiguous) {
        const from = at + 1;
        const to = plainEnd(view, from);
        if (bytes[to] === QUOTE && to - from <= this.longestString) {
          cells[cell] = from;
          cells[cell + 1] = (to << Form.BITS) | Form.plain;
          at = to + 1;
          continue;
        }
      } else if (first <= 0x39 && first !== QUOTE && shape.digits !== Check.none) {
        const entry = scanNumber(bytes, at, shape.digits);
        const next = bytes[entry >> Form.BITS];
        if ((entry & Form.MASK) === Form.bare && (next === COMMA || next === CLOSE_OBJECT)) {
          cells[cell] = at;
          cells[cell + 1] = entry;
          at = entry >> Form.BITS;
          continue;
        }
      }
      at = this.field(member, index, at, cell);
      if (at === MISFIT) return at;
      at = this.skipSpace(at);
    }
    return known.length > 0 && bytes[at] === CLOSE_OBJECT ? at + 1 : MISFIT;
  }

  /** Any object. With a `firstCell` other than -1 it is a record, whose cells it fills in. */
  object({ known, others, isMap }: Members, start: number, depth: number, firstCell: number): number {
    const { bytes, view, cells } = this.window;
    if (firstCell >= 0)
      for (let index = 0; index < known.length; index++) cells[firstCell + index * 2 + 1] = Form.missing;
    let expected = 0;
    let furthest = 0;
    let seen = 0;
    let at = this.skipSpace(start + 1);
    while (bytes[at] !== CLOSE_OBJECT) {
      const index = findKey(view, at, known, expected);
      const before = this.traits;
      if (index >= 0) {
        // It may be a duplicate, of which the last counts.
        if (index < furthest && seen & (1 << index)) return MISFIT;
        if (index !== expected) this.traits |= Trait.irregular;
        seen |= 1 << index;
        expected = index + 1;
        furthest = Math.max(furthest, expected);
        at += known[index]!.size;
      } else {
        at = others !== undefined && bytes[at] === QUOTE ? this.string(at) : MISFIT;
        if (at === MISFIT || this.form === Form.value) return MISFIT;
      }
      at = this.skipSpace(at);
      if (bytes[at] !== COLON) return MISFIT;
      at = this.skipSpace(at + 1);
      if (index < 0) {
        at = this.value(others!, at, depth);
        if (!isMap) this.traits = before | Trait.extras;
      } else if (firstCell >= 0) {
        at = this.field(known[index]!, index, at, firstCell + index * 2);
      } else {
        if (known[index]!.hasDefault && bytes[at] === 0x6e) this.traits |= Trait.irregular;
        at = this.value(known[index]!.shape, at, depth);
      }
      if (at === MISFIT) return at;
      at = this.skipSpace(at);
      if (bytes[at] === CLOSE_OBJECT) break;
      if (bytes[at] !== COMMA || bytes[(at = this.skipSpace(at + 1))] !== QUOTE) return MISFIT;
    }
    if (expected !== known.length) this.traits |= Trait.irregular;
    return at + 1;
  }

  private field({ shape }: Member, index: number, start: number, cell: number): number {
    const { bytes, cells } = this.window;
    const outer = this.traits;
    const first = bytes[start]!;
    this.traits = 0;
    let end = this.value(shape, start, 1);
    let from = start;
    let to = end;
    let form: number = Form.bare;
    if (first === QUOTE) {
      from++;
      to--;
      form = shape.ambiguous ? Form.value : this.form;
    } else if (first === OPEN_OBJECT || first === OPEN_ARRAY) {
      form = formOf(this.traits);
    } else if (first === 0x6e) {
      form = Form.nil;
    } else if (first <= 0x39 && this.traits !== 0) {
      const entry = scanNumber(bytes, start, shape.digits);
      to = entry >> Form.BITS;
      form = entry === 0 || !isPadding(bytes, to, end) ? Form.value : entry & Form.MASK;
    }
    if (end === MISFIT) {
      // A container may hold extras, which only decoding it will drop.
      this.traits = first === OPEN_OBJECT || first === OPEN_ARRAY ? Trait.irregular | Trait.extras : Trait.irregular;
      end = this.value(ANY_SHAPE, start, 1);
      form = Form.value;
    }
    this.traits |= outer;
    // A number at the end of the window may go on.
    if (end === MISFIT || end >= this.window.end) return MISFIT;
    cells[cell] = from;
    cells[cell + 1] = (to << Form.BITS) | form;
    if (form === Form.value) this.decodeField(index, start, end, cell);
    return end;
  }

  private value(shape: Shape, start: number, depth: number): number {
    const { bytes, view } = this.window;
    switch (bytes[start]) {
      case QUOTE:
        if (shape.ambiguous) this.traits |= Trait.irregular;
        return shape.strings ? this.stringValue(start) : MISFIT;
      case OPEN_OBJECT:
        return shape.members && depth < MAX_DEPTH ? this.object(shape.members, start, depth + 1, -1) : MISFIT;
      case OPEN_ARRAY:
        return shape.items && depth < MAX_DEPTH ? this.array(shape.items, start, depth + 1) : MISFIT;
      case 0x74:
        return shape.booleans && view.getInt32(start, true) === TRUE ? start + 4 : MISFIT;
      case 0x66:
        return shape.booleans && view.getInt32(start, true) === FALS && bytes[start + 4] === 0x65 ? start + 5 : MISFIT;
      case 0x6e:
        this.traits |= Trait.nulls;
        return view.getInt32(start, true) === NULL ? start + 4 : MISFIT;
      default:
        return shape.digits === Check.none ? MISFIT : this.number(shape.digits, start);
    }
  }

  private array(items: Shape, start: number, depth: number): number {
    const { bytes } = this.window;
    let at = this.skipSpace(start + 1);
    if (bytes[at] === CLOSE_ARRAY) return at + 1;
    for (; (at = this.value(items, at, depth)) !== MISFIT; at = this.skipSpace(at + 1)) {
      at = this.skipSpace(at);
      if (bytes[at] !== COMMA) return bytes[at] === CLOSE_ARRAY ? at + 1 : MISFIT;
    }
    return MISFIT;
  }

  private number(digits: number, start: number): number {
    const { bytes } = this.window;
    const entry = scanNumber(bytes, start, digits);
    let end = entry >> Form.BITS;
    if (entry !== 0) {
      if ((entry & Form.MASK) === Form.whole) this.traits |= Trait.irregular;
      for (; bytes[end] === 0x30; end++) this.traits |= Trait.respelled;
      if ((bytes[end]! | SPACE) !== 0x65) return end;
    }
    if (digits !== Check.any) return MISFIT;
    for (
      end = start;
      bytes[end]! > COMMA ? bytes[end]! <= 0x39 || (bytes[end]! | SPACE) === 0x65 : bytes[end] === 0x2b;
    )
      end++;
    this.traits |= Trait.respelled;
    const text = bytes.toString('latin1', start, end);
    return NUMBER.exec(text)?.[0] === text ? end : MISFIT;
  }

  private stringValue(start: number): number {
    const { traits } = this;
    const end = this.string(start);
    if (end === MISFIT || this.form !== Form.value) return end;
    unescapeInPlace(this.window.bytes, start, end);
    this.traits = traits;
    return this.string(start);
  }

  private string(start: number): number {
    const { bytes, view } = this.window;
    let form: number = Form.plain;
    let at = plainEnd(view, start + 1);
    for (; bytes[at] !== QUOTE; at = plainEnd(view, at)) {
      const byte = bytes[at++]!;
      if (byte < SPACE) return MISFIT;
      if (byte !== BACKSLASH) {
        // The writer escapes what lies beyond U+FFFF, but not in JSON that it passes through.
        this.traits |= Trait.irregular;
        form = form === Form.plain || form === Form.text ? Form.text : Form.value;
      } else if (isShortEscape(bytes[at++]!)) {
        form = form === Form.plain || form === Form.escaped ? Form.escaped : Form.value;
      } else if (bytes[at - 1] === 0x2f || escapedUnit(bytes, at - 2) >= 0) {
        this.traits |= Trait.respelled;
        form = Form.value;
      } else {
        return MISFIT;
      }
    }
    this.form = form;
    return at - start - 1 > this.longestString ? MISFIT : at + 1;
  }

  private skipSpace(start: number): number {
    const { bytes } = this.window;
    if (bytes[start]! > SPACE) return start;
    let at = start;
    while (isSpace(bytes[at]!)) at++;
    this.traits |= Trait.spaced;
    return at;
  }
}

function isShortEscape(byte: number): boolean {
  for (let index = 0; index < SHORT_ESCAPES.length; index++) if (SHORT_ESCAPES[index] === byte) return true;
  return false;
}

function isPadding(bytes: Buffer, from: number, to: number): boolean {
  for (let at = from; at < to; at++) if (bytes[at] !== 0x30) return false;
  return true;
}

/** The next quote, backslash, control character or character beyond U+FFFF, sought four bytes at a time. */
function plainEnd(view: DataView, start: number): number {
  for (let at = start; ; at += 4) {
    const stops = notPlainIn(view.getInt32(at, true));
    if (stops !== 0) return at + ((31 - Math.clz32(stops & -stops)) >> 3);
  }
}

function findKey(view: DataView, start: number, known: readonly Member[], expected: number): number {
  for (let index = expected; index < known.length; index++) if (startsAt(view, start, known[index]!)) return index;
  for (let index = 0; index < expected; index++) if (startsAt(view, start, known[index]!)) return index;
  return -1;
}
