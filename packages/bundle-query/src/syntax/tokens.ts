import { excerpt } from '@headrace/records';

export interface Token {
  readonly kind: 'word' | 'quoted' | 'text' | 'number' | 'symbol' | 'end';
  /** Without its quotes. */
  readonly text: string;
  /** What keywords and symbols are compared with; empty for all else. */
  readonly key: string;
  readonly at: number;
}

const TOKEN =
  /(\s+|(?:--|\/\/)[^\r\n]*|\/\*[^]*?\*\/)|([\p{L}_$][\p{L}\p{M}\p{N}_$]*)|((?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)|(<>|!=|<=|>=|\|\||(?!\/\*)[-+*/%=<>(),.;:[\]{}])/uy;

/** Only what would be ambiguous. Calcite reserves far more, such as VALUE and DATE. */
const RESERVED = new Set(
  `ALL AND AS BETWEEN BY CASE CROSS DISTINCT ELSE END EXCEPT FETCH FOR FROM FULL GROUP HAVING IN INNER INTERSECT IS JOIN LEFT
  LIKE LIMIT MATCH_RECOGNIZE NATURAL NOT NULL OFFSET ON OR ORDER OUTER PIVOT QUALIFY RIGHT SELECT TABLESAMPLE THEN UNION UNPIVOT
  USING VALUES WHEN WHERE WINDOW WITH`.split(/\s+/),
);

const MAX_DEPTH = 200;

/** The tokens of a query, and a place among them. */
export class Tokens {
  index = 0;
  private readonly source: string;
  private readonly all: Token[] = [];
  private depth = 0;

  constructor(source: string) {
    this.source = source;
    for (let at = 0; at < source.length;) at = this.scan(at);
    this.all.push({ kind: 'end', text: '', key: '', at: source.trimEnd().length });
  }

  peek(ahead = 0): Token {
    return this.all[this.index + ahead] ?? this.all.at(-1)!;
  }

  next(): Token {
    const token = this.peek();
    this.index++;
    return token;
  }

  /** Whether these keywords or symbols come next. */
  sees(...keys: string[]): boolean {
    return keys.every((key, ahead) => this.peek(ahead).key === key);
  }

  take(...keys: string[]): boolean {
    const found = this.sees(...keys);
    if (found) this.index += keys.length;
    return found;
  }

  takeOneOf<const Key extends string>(...keys: readonly Key[]): Key | undefined {
    return keys.includes(this.peek().key as Key) ? (this.next().key as Key) : undefined;
  }

  expect(...keys: string[]): void {
    for (const key of keys) if (!this.take(key)) throw this.expected(/\w/.test(key) ? key : `"${key}"`);
  }

  expectOneOf<const Key extends string>(...keys: readonly Key[]): Key {
    const key = this.takeOneOf(...keys);
    if (key === undefined) throw this.expected(keys.join(' or '));
    return key;
  }

  seesName(ahead = 0): boolean {
    const { kind, key } = this.peek(ahead);
    return kind === 'quoted' || (kind === 'word' && !RESERVED.has(key));
  }

  name(): string {
    if (!this.seesName()) throw this.expected('a name');
    return this.next().text;
  }

  text(): string {
    if (this.peek().kind !== 'text') throw this.expected('text in single quotes');
    return this.next().text;
  }

  count(): number {
    if (this.peek().kind !== 'number' || !/^\d+$/.test(this.peek().text)) throw this.expected('a whole number');
    return Number(this.next().text);
  }

  list<T>(item: () => T): T[] {
    const items = [item()];
    while (this.take(',')) items.push(item());
    return items;
  }

  enclosed<T>(inner: () => T): T {
    this.expect('(');
    const result = this.nested(inner);
    this.expect(')');
    return result;
  }

  /** Keeps the recursion of parser and planner within the stack. */
  nested<T>(inner: () => T): T {
    if (++this.depth > MAX_DEPTH) throw this.error('The query is nested too deeply');
    const result = inner();
    this.depth--;
    return result;
  }

  expected(what: string): SyntaxError {
    const { kind, text } = this.peek();
    return this.error(`Expected ${what} but found ${kind === 'end' ? 'the end of the query' : excerpt(text)}`);
  }

  error(message: string, at = this.peek().at): SyntaxError {
    const lines = this.source.slice(0, at).split(/\r\n?|\n/);
    return new SyntaxError(`${message} at line ${lines.length}, column ${lines.at(-1)!.length + 1}.`);
  }

  private scan(at: number): number {
    const { source, all } = this;
    if ('\'"`'.includes(source[at]!)) return this.scanQuoted(at);
    TOKEN.lastIndex = at;
    const [text, space, word, number] = TOKEN.exec(source) ?? [];
    if (text === undefined)
      throw this.error(source[at] === '/' ? 'A comment is never closed' : `Unexpected ${excerpt(source[at]!)}`, at);
    const kind = word ? 'word' : number ? 'number' : 'symbol';
    if (!space) all.push({ kind, text, key: number ? '' : text.toUpperCase(), at });
    return at + text.length;
  }

  private scanQuoted(at: number): number {
    const { source } = this;
    const quote = source[at]!;
    let end = source.indexOf(quote, at + 1);
    while (end >= 0 && source[end + 1] === quote) end = source.indexOf(quote, end + 2);
    if (end < 0) throw this.error('A quote is never closed', at);
    const text = source.slice(at + 1, end).replaceAll(quote + quote, quote);
    this.all.push({ kind: quote === "'" ? 'text' : 'quoted', text, key: '', at });
    return end + 1;
  }
}
