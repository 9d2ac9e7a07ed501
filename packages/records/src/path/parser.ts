import { integerValue } from '../values/value.ts';
import type { Operator, PathStep, Syntax } from './syntax.ts';

const SPACE = /[ \t\r\n\f]*/y;
const NAME = /[^/[\]*"',\t\r\n\d .=?<>()-](?:(?!!=)[^/[\]*"',\t\r\n =?<>()])*/y;
const NUMBER = /-?\d+/y;
const STRING = /"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'/y;
const OPERATOR = /[<>]=?|!?=/y;
/** What may follow `[` in an index, as opposed to a predicate that starts with a literal. */
const INDEXES = /-?\d+\s*(?:[\],]|\.\.)/y;
const KEYS = new RegExp(`(?:${STRING.source})\\s*[\\],]`, 'y');
/** Any other backslash stays, a doubled one too, so that regular expressions are written as they are. */
const ESCAPES: Readonly<Record<string, string>> = { '"': '"', "'": "'", r: '\r', n: '\n', t: '\t' };
const MAX_DEPTH = 200;

/** Throws a SyntaxError that gives the column. */
export function parsePath(text: string): Syntax {
  return new Parser(text).whole();
}

class Parser {
  private readonly text: string;
  private at = 0;
  private depth = 0;

  constructor(text: string) {
    this.text = text;
  }

  whole(): Syntax {
    const syntax = this.comparison();
    if (this.skipSpace() < this.text.length) throw this.expected('the end');
    return syntax;
  }

  private comparison(): Syntax {
    if (++this.depth > MAX_DEPTH) throw new SyntaxError('The RecordPath is nested too deeply.');
    const left = this.operand();
    const operator = this.take(OPERATOR) as Operator | undefined;
    const syntax: Syntax = operator ? { kind: 'comparison', operator, left, right: this.operand() } : left;
    this.depth--;
    return syntax;
  }

  private operand(): Syntax {
    const text = this.string();
    if (text !== undefined) return { kind: 'literal', value: text };
    const digits = this.take(NUMBER);
    if (digits !== undefined) {
      if (this.text[this.at] === '.') throw this.expected("a whole number (put a fraction in quotes, as in '1.5')");
      return { kind: 'literal', value: integerValue(BigInt(digits)) };
    }
    if (this.eat('..')) return { kind: 'path', absolute: false, steps: [{ kind: 'parent' }, ...this.steps()] };
    if (this.eat('.')) return { kind: 'path', absolute: false, steps: this.steps() };
    if (this.sees(/[/[]/y)) return { kind: 'path', absolute: true, steps: this.steps() };
    const start = this.at;
    const name = this.take(NAME);
    if (name === undefined || !this.eat('(')) {
      this.at = start;
      throw this.expected('a path that starts with "/" or ".", a function, or text in quotes');
    }
    return { kind: 'call', name, args: this.eat(')') ? [] : this.list(() => this.comparison(), ')') };
  }

  private steps(): PathStep[] {
    const steps: PathStep[] = [];
    for (let first = true; ; first = false) {
      if (this.eat('[')) steps.push(this.bracket());
      else if (this.eat('//')) steps.push({ kind: 'descendant', name: this.fieldName() });
      else if (!this.eat('/') || (first && this.sees(/[,)\]=<>]|!=|$/y))) return steps;
      else if (this.eat('..')) steps.push({ kind: 'parent' });
      else if (!this.eat('.')) steps.push({ kind: 'child', name: this.fieldName() });
    }
  }

  private fieldName(): string | undefined {
    if (this.eat('*')) return undefined;
    return this.string() ?? this.take(NAME) ?? this.fail('a field name (quote one that starts with a digit)');
  }

  private bracket(): PathStep {
    if (this.sees(KEYS)) return { kind: 'keys', keys: this.list(() => this.string() ?? this.fail('a key'), ']') };
    if (this.sees(INDEXES)) return { kind: 'indexes', ranges: this.list(() => this.range(), ']') };
    const step: PathStep = this.eat('*') ? { kind: 'elements' } : { kind: 'predicate', test: this.comparison() };
    return this.eat(']') ? step : this.fail('"]"');
  }

  private range(): [number, number] {
    const index = (): number => Number(this.take(NUMBER) ?? this.fail('an index'));
    const first = index();
    return [first, this.eat('..') ? index() : first];
  }

  private list<T>(item: () => T, close: string): T[] {
    const items = [item()];
    while (this.eat(',')) items.push(item());
    return this.eat(close) ? items : this.fail(`"," or "${close}"`);
  }

  private string(): string | undefined {
    const quoted = this.take(STRING);
    if (quoted === undefined && this.sees(/["']/y)) throw this.expected('text with a closing quote');
    return quoted?.slice(1, -1).replace(/\\([^])/g, (escape, letter: string) => ESCAPES[letter] ?? escape);
  }

  private skipSpace(): number {
    SPACE.lastIndex = this.at;
    SPACE.test(this.text);
    return (this.at = SPACE.lastIndex);
  }

  private sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.skipSpace();
    return pattern.test(this.text);
  }

  private take(pattern: RegExp): string | undefined {
    return this.sees(pattern) ? this.text.slice(this.at, (this.at = pattern.lastIndex)) : undefined;
  }

  private eat(mark: string): boolean {
    const found = this.text.startsWith(mark, this.skipSpace());
    if (found) this.at += mark.length;
    return found;
  }

  private fail(what: string): never {
    throw this.expected(what);
  }

  private expected(what: string): SyntaxError {
    return new SyntaxError(`Expected ${what} at column ${this.at + 1} of the RecordPath ${this.text}`);
  }
}
