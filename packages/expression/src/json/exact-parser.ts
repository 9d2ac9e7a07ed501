import { jsonNumber, printsAlike } from './json-number.ts';
import { JsonSyntaxError } from './json-syntax-error.ts';
import { rootTrail, type NameTrail } from './name-trail.ts';
import { slotOf, type JsonObject, type JsonValue } from './value.ts';

/** How deep arrays and objects may nest. It is Jackson's limit too. */
export const MAX_JSON_DEPTH = 1000;

export interface ParseOptions {
  /** Allows Java's two kinds of comment. */
  readonly comments?: boolean;
}

const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?(?![\w.])/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const COMMENT = /\/\/[^\r\n]*|\/\*[^]*?\*\//y;
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));
const QUOTE = 0x22;
const COMMA = 0x2c;
const SPACE = 0x20;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const CLOSE_ARRAY = 0x5d;
const CLOSE_OBJECT = 0x7d;

export class ExactParser {
  private readonly text: string;
  private readonly comments: boolean;
  private position: number;

  constructor(text: string, options?: ParseOptions) {
    this.text = text;
    this.comments = options?.comments ?? false;
    this.position = text.charCodeAt(0) === 0xfeff ? 1 : 0;
  }

  document(): JsonValue {
    const value = this.value(0, rootTrail());
    this.peek();
    if (this.position < this.text.length) {
      const problem = `${this.found()} follows the end of the document. Split JSON Lines first, or use a record reader`;
      throw new JsonSyntaxError(problem, this.text, this.position, 'data-loss');
    }
    return value;
  }

  private value(depth: number, trail: NameTrail): JsonValue {
    switch (this.peek()) {
      case QUOTE:
        return this.string();
      case 0x7b:
        return this.object(this.enter(depth), trail.inside);
      case 0x5b:
        return this.array(this.enter(depth), trail);
      case 0x74:
        return this.word('true', true);
      case 0x66:
        return this.word('false', false);
      case 0x6e:
        return this.word('null', null);
      default:
        return this.number();
    }
  }

  /** Short plain numbers are worked out here: up to 15 digits, dividing by a power of ten rounds correctly. */
  private number(): JsonValue {
    const { text, position: start } = this;
    const first = text.charCodeAt(start) === MINUS ? start + 1 : start;
    let digits = 0;
    let point = -1;
    let end = first;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code >= ZERO && code <= ZERO + 9) digits = digits * 10 + (code - ZERO);
      else if (code === POINT && point < 0) point = end;
      else if (code === COMMA || code === CLOSE_OBJECT || code === CLOSE_ARRAY || code <= SPACE) break;
      else return this.anyNumber();
    }
    const wholeLength = (point < 0 ? end : point) - first;
    if (wholeLength === 0 || end - first > 15 || (wholeLength > 1 && text.charCodeAt(first) === ZERO))
      return this.anyNumber();
    const size = point < 0 ? digits : digits / POWERS_OF_TEN[end - point - 1]!;
    const isPlain = point < 0 ? size > 0 || first === start : text.charCodeAt(end - 1) > ZERO && printsAlike(size);
    if (!isPlain) return this.anyNumber();
    this.position = end;
    return first === start ? size : -size;
  }

  private anyNumber(): JsonValue {
    const { text, position: start } = this;
    if (!this.skip(NUMBER)) this.expected('a value');
    return jsonNumber(text.slice(start, this.position));
  }

  private enter(depth: number): number {
    if (depth === MAX_JSON_DEPTH) {
      throw new JsonSyntaxError(`it nests deeper than ${MAX_JSON_DEPTH} levels`, this.text, this.position);
    }
    this.position++;
    return depth + 1;
  }

  private object(depth: number, start: NameTrail): JsonObject {
    const object: JsonObject = {};
    if (this.accept(CLOSE_OBJECT)) return object;
    let trail = start;
    do {
      if (this.peek() !== QUOTE) this.expected('a name in double quotes');
      let slot;
      if (trail.likelyNext !== undefined && this.acceptAll(trail.likelyNext.codes)) {
        trail = trail.likelyNext;
        slot = trail.slot;
      } else {
        const name = this.string();
        trail = trail.followedBy(name) ?? trail;
        slot = slotOf(name);
      }
      if (!this.accept(COLON)) this.expected('":"');
      object[slot] = this.value(depth, trail);
    } while (this.accept(COMMA));
    if (!this.accept(CLOSE_OBJECT)) this.expected('"," or "}"');
    return object;
  }

  private array(depth: number, trail: NameTrail): JsonValue[] {
    const array: JsonValue[] = [];
    if (this.accept(CLOSE_ARRAY)) return array;
    do array.push(this.value(depth, trail));
    while (this.accept(COMMA));
    if (!this.accept(CLOSE_ARRAY)) this.expected('"," or "]"');
    return array;
  }

  private string(): string {
    const { text } = this;
    const start = this.position;
    let escaped = false;
    let end = start + 1;
    for (let code = text.charCodeAt(end); code !== QUOTE; code = text.charCodeAt(end)) {
      if (code >= SPACE && code !== BACKSLASH) {
        end++;
        continue;
      }
      this.position = end;
      if (code !== BACKSLASH) this.expected('a closing quote (write a line break or a tab as \\n or \\t)');
      if (!this.skip(ESCAPE)) this.expected('an escape such as \\n, \\\\ or \\u00e9');
      escaped = true;
      end = this.position;
    }
    this.position = end + 1;
    return escaped ? (JSON.parse(text.slice(start, end + 1)) as string) : text.slice(start + 1, end);
  }

  private word(word: string, value: JsonValue): JsonValue {
    const end = this.position + word.length;
    if (!this.text.startsWith(word, this.position) || /\w/.test(this.text.charAt(end))) this.expected('a value');
    this.position = end;
    return value;
  }

  /** The next character that is not white space or a comment. */
  private peek(): number {
    const code = this.position < this.text.length ? this.text.charCodeAt(this.position) : -1;
    return code > SPACE && code !== 0x2f ? code : this.peekPastSpace();
  }

  private peekPastSpace(): number {
    while (this.position < this.text.length) {
      const code = this.text.charCodeAt(this.position);
      if (code === SPACE || code === 0x0a || code === 0x0d || code === 0x09) this.position++;
      else if (code !== 0x2f || !this.comments || !this.skip(COMMENT)) return code;
    }
    return -1;
  }

  private accept(code: number): boolean {
    if (this.peek() !== code) return false;
    this.position++;
    return true;
  }

  private acceptAll(codes: readonly number[]): boolean {
    const { text, position } = this;
    for (let offset = 1; offset < codes.length; offset++)
      if (text.charCodeAt(position + offset) !== codes[offset]) return false;
    this.position = position + codes.length;
    return true;
  }

  private skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.position;
    if (!pattern.test(this.text)) return false;
    this.position = pattern.lastIndex;
    return true;
  }

  private found(): string {
    const [token] = /^(?:[\w.+\\-]+|[^])/u.exec(this.text.slice(this.position, this.position + 20)) ?? [];
    return token === undefined ? 'the end' : JSON.stringify(token);
  }

  private expected(what: string): never {
    throw new JsonSyntaxError(`expected ${what}, but found ${this.found()}`, this.text, this.position);
  }
}
