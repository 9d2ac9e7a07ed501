import { isUtf8 } from 'node:buffer';
import { parseJson, type JsonValue } from '@headrace/expression/json';
import type { PathStep } from '@headrace/expression/json-path';
import { DataLossError, type Content } from '@headrace/sdk';
import type { StringLimit } from '@headrace/sdk/json';
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  skipSpace,
  skipValue,
  startsWith,
} from './byte-scanner.ts';

const WINDOW_SIZE = 256 * 1024;
const RUN_SIZE = 32 * 1024;
/** A value that stops this near the end of the window may only be cut off, as `fals` or `12` of `123` is. */
const MARGIN = 8;
const BYTE_ORDER_MARK = Buffer.from('\ufeff');

/** An array in content that has been checked, as runs of items that are small enough to parse at once. */
export class LargeArray {
  count = 0;
  private readonly content: Content;
  private readonly runs: { start: number; end: number }[] = [];

  constructor(content: Content) {
    this.content = content;
  }

  add(start: number, end: number): void {
    const last = this.runs.at(-1);
    if (last !== undefined && end - last.start <= RUN_SIZE) last.end = end;
    else this.runs.push({ start, end });
    this.count++;
  }

  *[Symbol.iterator](): Generator<JsonValue, void> {
    for (const { start, end } of this.runs)
      yield* parseJson(`[${this.content.slice(start, end).text()}]`) as JsonValue[];
  }
}

/** Checks a whole document in the memory of its largest item, and finds the array that a plain path leads to. */
export class ArrayFinder {
  private readonly content: Content;
  private readonly size: number;
  private readonly limit: StringLimit;
  private window: Buffer = Buffer.alloc(0);
  private windowStart = 0;
  private position = 0;
  private yieldedAt = 0;

  constructor(content: Content, limit: StringLimit) {
    this.content = content;
    this.size = content.size;
    this.limit = limit;
  }

  /** Undefined if the path leads nowhere, and `other` if to something that is no array. Yields to let signals in. */
  *find(steps: readonly PathStep[]): Generator<void, LargeArray | 'other' | undefined> {
    this.slide();
    if (startsWith(this.window, 0, BYTE_ORDER_MARK)) this.position = BYTE_ORDER_MARK.length;
    const found = yield* this.descend(steps, 0);
    if (this.peek() !== undefined) {
      throw new DataLossError(
        `More follows the JSON document, at byte ${this.offset + 1}. Split JSON Lines with SplitText.`,
      );
    }
    return found;
  }

  private get offset(): number {
    return this.windowStart + this.position;
  }

  private *descend(steps: readonly PathStep[], depth: number): Generator<void, LargeArray | 'other' | undefined> {
    const first = this.peek();
    const isTarget = depth === steps.length;
    if (first !== OPEN_ARRAY && first !== OPEN_OBJECT) {
      this.skip(depth);
      return isTarget ? 'other' : undefined;
    }
    const array = isTarget && first === OPEN_ARRAY ? new LargeArray(this.content) : undefined;
    let found = isTarget ? (array ?? ('other' as const)) : undefined;
    const close = first === OPEN_ARRAY ? CLOSE_ARRAY : CLOSE_OBJECT;
    this.position++;
    for (let index = 0; this.peek() !== close; index++) {
      if (index > 0) this.expect(COMMA);
      const step = first === OPEN_ARRAY ? index : this.name();
      if (step === steps[depth]) found = yield* this.descend(steps, depth + 1);
      else {
        const length = this.skip(depth + 1);
        array?.add(this.offset - length, this.offset);
      }
      if (this.yieldedAt !== this.windowStart) {
        this.yieldedAt = this.windowStart;
        yield;
      }
    }
    this.position++;
    return found;
  }

  private name(): string {
    if (this.peek() !== QUOTE) this.fail(this.position);
    const name = this.lastValue(this.skip(0)) as string;
    this.expect(COLON);
    return name;
  }

  /** Passes one value, and returns its length. */
  private skip(depth: number): number {
    this.peek();
    for (;;) {
      const end = skipValue(this.window, this.position, depth);
      if ((end < 0 ? ~end : end) + MARGIN > this.window.length && this.slide()) continue;
      if (end < 0) this.fail(~end);
      const length = end - this.position;
      this.position = end;
      if (!this.limit.allows(length)) this.limit.check(this.lastValue(length));
      return length;
    }
  }

  private lastValue(length: number): JsonValue {
    return parseJson(this.window.toString(undefined, this.position - length, this.position));
  }

  private peek(): number | undefined {
    do this.position = skipSpace(this.window, this.position);
    while (this.position === this.window.length && this.slide());
    return this.window[this.position];
  }

  private expect(byte: number): void {
    if (this.peek() !== byte) this.fail(this.position);
    this.position++;
  }

  /** Moves the window up to the position, and widens it if one value fills it. False at the end of the content. */
  private slide(): boolean {
    if (this.windowStart + this.window.length === this.size) return false;
    const length = Math.max(WINDOW_SIZE, 2 * (this.window.length - this.position));
    this.windowStart = this.offset;
    this.position = 0;
    const bytes = this.content.slice(this.windowStart, Math.min(this.windowStart + length + 4, this.size)).bytes();
    let end = Math.min(length, bytes.length);
    while (end < bytes.length && (bytes[end]! & 0xc0) === 0x80) end++;
    this.window = bytes.subarray(0, end);
    if (!isUtf8(this.window)) {
      throw new DataLossError(
        `The content is not UTF-8 after byte ${this.windowStart}. Use ConvertCharacterSet first.`,
      );
    }
    return true;
  }

  private fail(position: number): never {
    const found = this.window.toString(undefined, position, position + 20);
    const problem = found ? `did not expect ${JSON.stringify(found)}` : 'it ends too soon';
    throw new Error(`Invalid JSON at byte ${this.windowStart + position + 1}: ${problem}.`);
  }
}
