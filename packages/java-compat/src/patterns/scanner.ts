import { UnsupportedError } from '../errors.ts';
import type { CaseFolding } from './char-sets.ts';
import type { RegexFlags } from './flags.ts';

const maxNesting = 200;

const asHex = (text: string): string =>
  text.replace(/[^]/gu, (character) => `\\x{${character.codePointAt(0)!.toString(16)}}`);

/** A position in a pattern, with the flags in force there. */
export class Scanner {
  flags: RegexFlags;
  private readonly pattern: string;
  private readonly text: string;
  private position = 0;
  private depth = 0;

  constructor(pattern: string, flags: RegexFlags) {
    this.pattern = pattern;
    this.flags = flags;
    this.text = flags.literal
      ? asHex(pattern)
      : pattern.replace(/\\Q([^]*?)(?:\\E|$)|\\[^]/g, (escape, quoted?: string) =>
          quoted === undefined ? escape : asHex(quoted),
        );
  }

  get folding(): CaseFolding {
    if (!this.flags.caseInsensitive) return 'none';
    return this.flags.unicodeCase ? 'unicode' : 'ascii';
  }

  /** The next character that counts, or an empty string at the end. */
  peek(): string {
    if (this.flags.comments)
      this.read(this.flags.unixLines ? /(?:[ \t-\r]|#[^\n]*)*/y : /(?:[ \t-\r]|#[^\n\r\x85\u2028\u2029]*)*/y);
    return this.text.charAt(this.position);
  }

  take(character: string): boolean {
    if (this.peek() !== character) return false;
    this.position++;
    return true;
  }

  /** Takes the very next code point, even if it is a space. */
  next(): string {
    return this.read(/[^]/uy)?.[0] ?? '';
  }

  /** Takes what a sticky expression matches here. */
  read(form: RegExp): RegExpExecArray | undefined {
    form.lastIndex = this.position;
    const match = form.exec(this.text) ?? undefined;
    if (match) this.position = form.lastIndex;
    return match;
  }

  nested<T>(parse: () => T): T {
    if (++this.depth > maxNesting) this.refuse(`more than ${maxNesting} levels of brackets`);
    const result = parse();
    this.depth--;
    return result;
  }

  fail(reason: string): never {
    const place = this.text === this.pattern ? ` near character ${this.position}` : '';
    throw new SyntaxError(`The regular expression "${this.pattern}" is invalid${place}: ${reason}.`);
  }

  refuse(feature: string): never {
    throw new UnsupportedError(`The regular expression "${this.pattern}" uses ${feature}, which is not supported.`);
  }
}
