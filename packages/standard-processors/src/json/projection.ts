import { parseJson, type JsonValue } from '@headrace/expression/json';
import type { PathStep } from '@headrace/expression/json-path';
import type { Content } from '@headrace/sdk';
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  skipDigits,
  skipPlain,
  skipSpace,
  skipValue,
  startsWith,
} from './byte-scanner.ts';

const GIVE_UP = -1;

/** A place that a path leads to or through, and where it was last found. */
class Branch {
  readonly step: PathStep;
  readonly name: Uint8Array;
  readonly members: Branch[] = [];
  readonly items: Branch[] = [];
  foundInPass = 0;
  start = 0;
  end = 0;

  constructor(step: PathStep) {
    this.step = step;
    this.name = Buffer.from(String(step));
  }

  child(step: PathStep): Branch {
    const children = typeof step === 'string' ? this.members : this.items;
    return children.find((child) => child.step === step) ?? children[children.push(new Branch(step)) - 1]!;
  }

  memberNamed(bytes: Uint8Array, start: number, length: number): Branch | undefined {
    for (let index = 0; index < this.members.length; index++) {
      const member = this.members[index]!;
      if (member.name.length === length && startsWith(bytes, start, member.name)) return member;
    }
    return undefined;
  }
}

/** Reads a few plain paths in one pass that checks the whole document, but builds only what they lead to. */
export class Projection {
  private readonly root = new Branch('');
  private readonly targets: readonly Branch[];
  private pass = 0;

  constructor(paths: readonly (readonly PathStep[])[]) {
    this.targets = paths.map((steps) => steps.reduce((branch, step) => branch.child(step), this.root));
  }

  /**
   * A value for each path, where whole numbers are already text. Undefined leaves the document to the full parser:
   * it is not valid, or a name on the way is escaped or repeated.
   */
  read(content: Content): (JsonValue | undefined)[] | undefined {
    const bytes = content.bytes();
    const start = skipSpace(bytes, 0);
    if (bytes[start] !== OPEN_OBJECT && bytes[start] !== OPEN_ARRAY) return undefined;
    this.pass++;
    const end = this.visit(this.root, bytes, start, 0);
    if (end < 0 || skipSpace(bytes, end) < bytes.length) return undefined;

    // Decoding checks the UTF-8, and one call for all is cheaper than one for each value.
    const text = content.text();
    const ascii = text.length === bytes.length ? text : undefined;
    const values = new Array<JsonValue | undefined>(this.targets.length);
    for (let index = 0; index < values.length; index++) {
      const target = this.targets[index]!;
      values[index] = target.foundInPass === this.pass ? valueAt(bytes, ascii, target.start, target.end) : undefined;
    }
    return values;
  }

  private visit(branch: Branch, bytes: Buffer, start: number, depth: number): number {
    if (branch.foundInPass === this.pass) return GIVE_UP;
    branch.foundInPass = this.pass;
    branch.start = start;
    const first = bytes[start];
    if (first === OPEN_OBJECT && branch.members.length > 0) branch.end = this.object(branch, bytes, start, depth + 1);
    else if (first === OPEN_ARRAY && branch.items.length > 0) branch.end = this.array(branch, bytes, start, depth + 1);
    else branch.end = skipValue(bytes, start, depth);
    return branch.end;
  }

  private object(branch: Branch, bytes: Buffer, start: number, depth: number): number {
    let position = skipSpace(bytes, start + 1);
    if (bytes[position] === CLOSE_OBJECT) return position + 1;
    while (bytes[position] === QUOTE) {
      const nameEnd = skipPlain(bytes, position + 1);
      const member = branch.memberNamed(bytes, position + 1, nameEnd - position - 1);
      position = skipSpace(bytes, nameEnd + 1);
      if (bytes[nameEnd] !== QUOTE || bytes[position] !== COLON) break;
      position = this.pastValue(member, bytes, skipSpace(bytes, position + 1), depth);
      if (position < 0) break;
      if (bytes[position] !== COMMA) return bytes[position] === CLOSE_OBJECT ? position + 1 : GIVE_UP;
      position = skipSpace(bytes, position + 1);
    }
    return GIVE_UP;
  }

  private array(branch: Branch, bytes: Buffer, start: number, depth: number): number {
    let position = skipSpace(bytes, start + 1);
    if (bytes[position] === CLOSE_ARRAY) return position + 1;
    for (let index = 0; ; index++) {
      const item = branch.items.find(({ step }) => step === index);
      position = this.pastValue(item, bytes, position, depth);
      if (position < 0) return GIVE_UP;
      if (bytes[position] !== COMMA) return bytes[position] === CLOSE_ARRAY ? position + 1 : GIVE_UP;
      position = skipSpace(bytes, position + 1);
    }
  }

  private pastValue(branch: Branch | undefined, bytes: Buffer, start: number, depth: number): number {
    const end = branch === undefined ? skipValue(bytes, start, depth) : this.visit(branch, bytes, start, depth);
    return end < 0 ? GIVE_UP : skipSpace(bytes, end);
  }
}

function valueAt(bytes: Buffer, ascii: string | undefined, start: number, end: number): JsonValue {
  const quotes = bytes[start] === QUOTE && skipPlain(bytes, start + 1) === end - 1 ? 1 : 0;
  const text = ascii?.slice(start + quotes, end - quotes) ?? bytes.toString(undefined, start + quotes, end - quotes);
  return quotes === 1 || skipDigits(bytes, start) === end ? text : parseJson(text);
}
