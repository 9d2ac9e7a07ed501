import { ExpressionError } from './errors.ts';
import type { Span } from './spans.ts';

/** `at` is the offset in the source. */
export type Node =
  | Chain
  | Call
  /** A bare attribute name. */
  | { readonly kind: 'name'; readonly text: string; readonly at: number }
  /** `text` still has its `\\` pairs and embedded expressions, which are read in a second pass. */
  | { readonly kind: 'string'; readonly text: string; readonly at: number }
  | { readonly kind: 'number'; readonly text: string; readonly at: number }
  | { readonly kind: 'keyword'; readonly value: boolean | null; readonly at: number }
  | { readonly kind: 'parameter'; readonly name: string; readonly at: number };

export interface Call {
  readonly kind: 'call';
  readonly name: string;
  readonly arguments: readonly Node[];
  readonly at: number;
}

/** `${head:call():call()}` */
export interface Chain {
  readonly kind: 'chain';
  readonly head: Node;
  readonly calls: readonly Call[];
  readonly at: number;
}

const MAX_NESTING = 200;

const BLANK = /(?:[ \t\r\n]+|#(?!\{)[^\n]*\n)*/y;
const NAME = /[^${}()[\],:;/*' \t\r\n\d][^${}()[\],:;/*' \t\r\n]*/y;
const NUMBER = /[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?(?![^,:)} \t\r\n#])/iy;
const STRING = /'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*"/y;
const PARAMETER = /#\{[^}]+\}/y;

const KEYWORDS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);
const ESCAPES: Readonly<Record<string, string>> = { '"': '"', "'": "'", n: '\n', r: '\r', t: '\t' };

/** Parses the one expression that fills `span`. */
export function parseExpression(source: string, span: Span): Chain {
  const parser = new Parser(source, span.start);
  return parser.chain();
}

class Parser {
  readonly #source: string;
  #at: number;
  #depth = 0;

  constructor(source: string, at: number) {
    this.#source = source;
    this.#at = at;
  }

  chain(): Chain {
    const at = this.#at;
    this.#expect('$', '"${"');
    this.#expect('{', '"{" after "$"');
    const head = this.#term('an attribute name or a function');
    if (head.kind === 'number' || head.kind === 'keyword') {
      this.#fail("An attribute with this name must be in quotes, as in ${'1'}; for a value, use literal(…)", head.at);
    }
    const calls: Call[] = [];
    while (this.#take(':')) {
      const call = this.#term('a function');
      if (call.kind !== 'call') this.#fail('Expected a function with parentheses, such as toUpper()', call.at);
      calls.push(call);
    }
    this.#expect('}', calls.length > 0 ? '":" or "}"' : `":" or "}" (a name with special characters needs quotes)`);
    return { kind: 'chain', head, calls, at };
  }

  #term(expected: string): Node {
    if (++this.#depth > MAX_NESTING) this.#fail(`Expressions nest at most ${MAX_NESTING} deep`);
    this.#match(BLANK);
    const term = this.#source[this.#at] === '$' ? this.chain() : this.#value(expected);
    this.#depth--;
    return term;
  }

  #value(expected: string): Node {
    const at = this.#at;
    const string = this.#match(STRING);
    if (string !== undefined) {
      if (/[\t\r\n]/.test(string)) this.#fail('In quotes, write a tab or a line break as \\t, \\r or \\n', at);
      const text = string.slice(1, -1).replace(/\\([^])/g, (escape, letter: string) => ESCAPES[letter] ?? escape);
      return { kind: 'string', text, at };
    }
    const parameter = this.#match(PARAMETER)?.slice(2, -1);
    if (parameter !== undefined) return { kind: 'parameter', name: parameter.replace(/^(['"])(.*)\1$/, '$2'), at };
    const number = this.#match(NUMBER);
    if (number !== undefined) return { kind: 'number', text: number, at };
    const name = this.#match(NAME) ?? this.#unexpected(expected);
    const value = KEYWORDS.get(name);
    if (value !== undefined) return { kind: 'keyword', value, at };
    return this.#take('(')
      ? { kind: 'call', name, arguments: this.#arguments(), at }
      : { kind: 'name', text: name, at };
  }

  #arguments(): Node[] {
    const nodes: Node[] = [];
    if (this.#take(')')) return nodes;
    do {
      const node = this.#term('an argument');
      if (node.kind === 'name')
        this.#fail(`Write '${node.text}' for text, or \${${node.text}} for an attribute`, node.at);
      nodes.push(node);
    } while (this.#take(','));
    this.#expect(')', '"," or ")"');
    return nodes;
  }

  #match(token: RegExp): string | undefined {
    token.lastIndex = this.#at;
    const text = token.exec(this.#source)?.[0];
    this.#at += text?.length ?? 0;
    return text;
  }

  #take(character: string): boolean {
    this.#match(BLANK);
    const found = this.#source[this.#at] === character;
    if (found) this.#at++;
    return found;
  }

  #expect(character: string, expected: string): void {
    if (!this.#take(character)) this.#unexpected(expected);
  }

  #unexpected(expected: string): never {
    const found = this.#source[this.#at];
    this.#fail(`Expected ${expected}, but found ${found === undefined ? 'the end' : `"${found}"`}`);
  }

  #fail(problem: string, at = this.#at): never {
    throw new ExpressionError(problem, this.#source, at);
  }
}
