import { compileRegex } from '@headrace/java-compat';
import { jsonNumber, setMember, type JsonObject, type JsonValue } from '../json/index.ts';
import { JsonPathError } from './json-path-error.ts';
import { OPERATORS } from './operators.ts';
import type { Comparand, Condition, Operand, Path, Segment } from './syntax.ts';

const MAX_NESTING = 100;

/** What ends a name depends on where its path stands. */
const NAME = /[^.[( ]+/y;
const NAME_IN_ARGUMENTS = /[^.[(),\s]+/y;
const NAME_IN_FILTER = /(?:(?!&&|\|\|)[^.[()<>=~!\s])+/y;

const QUOTED = /'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*"/y;
const NUMBER = /(-?)(?=\.?\d)0*(\d*)(?:\.(\d*))?([eE][+-]?\d+)?/y;
const ESCAPED: Readonly<Record<string, string>> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };
const WORDS: Readonly<Record<string, JsonValue>> = { true: true, false: false, null: null };

const unquote = (quoted: string): string =>
  quoted
    .slice(1, -1)
    .replace(/\\(?:u([\da-fA-F]{4})|([^]))/g, (_, hex: string | undefined, letter: string) =>
      hex ? String.fromCharCode(parseInt(hex, 16)) : (ESCAPED[letter] ?? letter),
    );

export function parsePath(source: string): Path {
  const text = source.trim();
  return new Parser(/^[$@]/.test(text) ? text : `$.${text}`).whole();
}

class Parser {
  private readonly text: string;
  private position = 0;
  private nesting = 0;

  constructor(text: string) {
    this.text = text;
  }

  whole(): Path {
    const path = this.path(NAME);
    if (this.position < this.text.length) {
      this.fail(this.sees(/ /y) ? `no space (write such a name as ['first name'])` : '"." or "["');
    }
    return path;
  }

  private path(name: RegExp): Path {
    const absolute = this.text[this.position++] === '$';
    const segments: Segment[] = [];
    for (;;) {
      const dots = this.match(/\.\.?/y)?.[0];
      if (dots === '..') segments.push({ kind: 'scan' });
      // Jayway needs no dot after a bracket.
      const mayBeName = dots !== undefined || (segments.length > 0 && name === NAME);
      if (this.match(/\[/y)) segments.push(this.nested(() => this.bracket()));
      else if (mayBeName && this.match(/\*/y)) segments.push({ kind: 'wildcard' });
      else if (mayBeName && this.sees(name)) segments.push(...this.nameOrCall(name));
      else if (dots) this.fail('a name');
      else return { kind: 'path', absolute, segments };
      // It also overlooks one stray character at the very end, so working flows have them.
      if (name === NAME) this.match(/[^.]$/y);
    }
  }

  private nameOrCall(pattern: RegExp): Segment[] {
    const name = this.match(pattern)![0];
    if (!this.match(/\(/y)) return [{ kind: 'names', names: [name] }];
    // Jayway takes the ")" of `first().id` for a name, so such a path finds nothing.
    const stray: Segment[] = this.sees(/\)[.[]/y) ? [{ kind: 'names', names: [')'] }] : [];
    return [{ kind: 'call', name, args: this.nested(() => this.list(')', () => this.argument()).flat()) }, ...stray];
  }

  /** Jayway skips an argument in single quotes, and the commas of one in double quotes. */
  private argument(): Operand[] {
    if (this.sees(/[$@]/y)) return [this.path(NAME_IN_ARGUMENTS)];
    const isSkipped = this.sees(/['a-z]/y);
    const value = this.literal();
    return isSkipped ? [] : [{ kind: 'literal', value: typeof value === 'string' ? value.replaceAll(',', '') : value }];
  }

  private bracket(): Segment {
    this.skipSpace();
    if (this.sees(/['"]/y)) {
      return { kind: 'names', names: this.list(']', () => unquote(this.need(QUOTED, 'a name in quotes'))) };
    }
    if (this.sees(/-?\d+\s*[,\]]/y)) {
      return { kind: 'indexes', indexes: this.list(']', () => Number(this.need(/-?\d+/y, 'an index'))) };
    }
    const segment = this.selector();
    this.expect(']');
    return segment;
  }

  private selector(): Segment {
    if (this.accept('*')) return { kind: 'wildcard' };
    if (this.accept('?')) {
      this.expect('(');
      const condition = this.disjunction();
      this.expect(')');
      return { kind: 'filter', condition };
    }
    // Jayway reads a step, and has no use for it.
    const [, from, to] = this.match(/(-?\d+)?:(-?\d+)?(?::-?\d*)?/y) ?? [];
    if (!from && !to) this.fail('a name in quotes, an index, a slice such as 1:3, "*" or "?("');
    return { kind: 'slice', from: from ? Number(from) : undefined, to: to ? Number(to) : undefined };
  }

  private disjunction(): Condition {
    return this.joined('or', '||', () => this.joined('and', '&&', () => this.nested(() => this.condition())));
  }

  private joined(kind: 'and' | 'or', sign: string, part: () => Condition): Condition {
    const parts = [part()];
    while (this.accept(sign)) parts.push(part());
    return parts.length === 1 ? parts[0]! : { kind, parts };
  }

  private condition(): Condition {
    if (this.accept('(')) {
      const inner = this.disjunction();
      this.expect(')');
      return inner;
    }
    const negated = this.accept('!');
    this.skipSpace();
    if (negated && !this.sees(/[$@]/y)) return { kind: 'not', condition: this.nested(() => this.condition()) };
    const left = this.comparand();
    this.skipSpace();
    if (left.kind === 'path' && this.sees(/\)|&&|\|\|/y)) {
      const exists = { kind: 'exists', path: left } as const;
      return negated ? { kind: 'not', condition: exists } : exists;
    }
    // In Jayway, "!" before a path means nothing when a comparison follows.
    const operator = this.peek(/[<>=~!]+|[a-z]+/iy)?.[0].toLowerCase() ?? '';
    if (!OPERATORS.has(operator)) this.fail(`one of ${[...OPERATORS.keys()].join(' ')}`);
    this.position += operator.length;
    return { kind: 'compare', left, operator, right: this.comparand() };
  }

  private comparand(): Comparand {
    this.skipSpace();
    if (this.sees(/[$@]/y)) return this.path(NAME_IN_FILTER);
    const [, pattern, flags] = this.match(/\/((?:[^/\\]|\\[^])*)\/([dixmsuU]*)/y) ?? [];
    if (pattern === undefined) return { kind: 'literal', value: this.literal() };
    return { kind: 'pattern', value: compileRegex(flags ? `(?${flags})${pattern}` : pattern) };
  }

  private literal(): JsonValue {
    if (this.accept('[')) return this.nested(() => this.list(']', () => this.looseLiteral()));
    if (this.accept('{')) return this.nested(() => this.objectLiteral());
    const quoted = this.match(QUOTED);
    if (quoted) return unquote(quoted[0]);
    const number = this.match(NUMBER);
    if (!number) return WORDS[this.need(/true|false|null/y, 'a path, a number, or text in quotes')]!;
    const [, sign, whole, fraction, exponent = ''] = number;
    return jsonNumber(`${sign}${whole || '0'}${fraction ? `.${fraction}` : ''}${exponent}`);
  }

  /** Inside an array or an object, text needs no quotes. */
  private looseLiteral(): JsonValue {
    const isPlain = this.sees(/['"[{]|(?:true|false|null|-?[\d.]+(?:[eE][+-]?\d+)?)\s*[,:\]}]/y);
    return isPlain ? this.literal() : this.need(/[^,:\]}]+/y, 'a value').trim();
  }

  private objectLiteral(): JsonObject {
    const object: JsonObject = {};
    this.list('}', () => {
      const name = this.looseLiteral();
      if (typeof name !== 'string') this.fail('a name');
      this.expect(':');
      this.skipSpace();
      setMember(object, name, this.looseLiteral());
    });
    return object;
  }

  private list<T>(close: string, item: () => T): T[] {
    const items: T[] = [];
    if (this.accept(close)) return items;
    do {
      this.skipSpace();
      items.push(item());
    } while (this.accept(','));
    this.expect(close);
    return items;
  }

  private nested<T>(read: () => T): T {
    if (++this.nesting > MAX_NESTING) this.fail(`at most ${MAX_NESTING} levels of nesting`);
    const result = read();
    this.nesting--;
    return result;
  }

  private peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.position;
    return pattern.exec(this.text);
  }

  private sees(pattern: RegExp): boolean {
    return this.peek(pattern) !== null;
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    const match = this.peek(pattern);
    if (match) this.position += match[0].length;
    return match;
  }

  private need(pattern: RegExp, what: string): string {
    return this.match(pattern)?.[0] ?? this.fail(what);
  }

  private skipSpace(): void {
    this.match(/\s*/y);
  }

  private accept(token: string): boolean {
    this.skipSpace();
    if (!this.text.startsWith(token, this.position)) return false;
    this.position += token.length;
    return true;
  }

  private expect(token: string): void {
    if (!this.accept(token)) this.fail(`"${token}"`);
  }

  private fail(expected: string): never {
    throw new JsonPathError(`Invalid JsonPath ${this.text}: at character ${this.position + 1}, expected ${expected}.`);
  }
}
