import { jsonNumber } from './json-number.ts';
import { JsonSyntaxError } from './json-syntax-error.ts';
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
const QUOTE = 0x22;
const COMMA = 0x2c;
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
    const value = this.value(0);
    this.peek();
    if (this.position < this.text.length) {
      const problem = `${this.found()} follows the end of the document. Split JSON Lines first, or use a record reader`;
      throw new JsonSyntaxError(problem, this.text, this.position, 'data-loss');
    }
    return value;
  }

  private value(depth: number): JsonValue {
    switch (this.peek()) {
      case QUOTE:
        return this.string();
      case 0x7b:
        return this.object(this.enter(depth));
      case 0x5b:
        return this.array(this.enter(depth));
      case 0x74:
        return this.word('true', true);
      case 0x66:
        return this.word('false', false);
      case 0x6e:
        return this.word('null', null);
      default: {
        const start = this.position;
        if (!this.skip(NUMBER)) this.expected('a value');
        return jsonNumber(this.text.slice(start, this.position));
      }
    }
  }

  private enter(depth: number): number {
    if (depth === MAX_JSON_DEPTH) {
      throw new JsonSyntaxError(`it nests deeper than ${MAX_JSON_DEPTH} levels`, this.text, this.position);
    }
    this.position++;
    return depth + 1;
  }

  private object(depth: number): JsonObject {
    const object: JsonObject = {};
    if (this.accept(CLOSE_OBJECT)) return object;
    do {
      if (this.peek() !== QUOTE) this.expected('a name in double quotes');
      const slot = slotOf(this.string());
      if (!this.accept(COLON)) this.expected('":"');
      object[slot] = this.value(depth);
    } while (this.accept(COMMA));
    if (!this.accept(CLOSE_OBJECT)) this.expected('"," or "}"');
    return object;
  }

  private array(depth: number): JsonValue[] {
    const array: JsonValue[] = [];
    if (this.accept(CLOSE_ARRAY)) return array;
    do array.push(this.value(depth));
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
      if (code >= 0x20 && code !== BACKSLASH) {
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
    while (this.position < this.text.length) {
      const code = this.text.charCodeAt(this.position);
      if (code === 0x20 || code === 0x0a || code === 0x0d || code === 0x09) this.position++;
      else if (code !== 0x2f || !this.comments || !this.skip(COMMENT)) return code;
    }
    return -1;
  }

  private accept(code: number): boolean {
    if (this.peek() !== code) return false;
    this.position++;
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
