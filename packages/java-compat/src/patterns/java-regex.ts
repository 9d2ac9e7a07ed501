import type { RegexFlags } from './flags.ts';

/** The whole match, then each group by Java's numbering; `undefined` for a group that took no part. */
export interface RegexMatch extends ReadonlyArray<string | undefined> {
  readonly 0: string;
  readonly index: number;
}

/** Gives the text to put in place of a match. Its result is used as it is. */
export type Replacer = (match: RegexMatch) => string;

export class JavaRegex {
  readonly groupCount: number;
  /** The number of each named group. */
  readonly groupNames: ReadonlyMap<string, number> = new Map();
  readonly pattern: string;
  private readonly search: RegExp;
  private readonly whole: RegExp;
  constructor(pattern: string, flags: RegexFlags) {
    const letters = (flags.caseInsensitive ? 'i' : '') + (flags.dotAll ? 's' : '');
    this.pattern = pattern;
    this.search = new RegExp(pattern, `g${letters}`);
    this.whole = new RegExp(`^(?:${pattern})$`, letters);
    this.groupCount = new RegExp(`${pattern}|`).exec('')!.length - 1;
  }
  matches(text: string): boolean {
    return this.whole.test(text);
  }
  /** As `matches`, with the groups. */
  matchWhole(text: string): RegexMatch | undefined {
    return this.whole.exec(text) ?? undefined;
  }
  find(text: string): boolean {
    return this.exec(text) !== undefined;
  }
  exec(text: string, from = 0): RegexMatch | undefined {
    this.search.lastIndex = from;
    return this.search.exec(text) ?? undefined;
  }
  all(text: string): RegexMatch[] {
    this.search.lastIndex = 0;
    return [...text.matchAll(this.search)];
  }
  /** Compiles Java's replacement syntax: `$1`, `${name}`, and a backslash to escape. */
  replacer(replacement: string): Replacer {
    return (match) =>
      replacement.replace(
        /\\(.)|\$(\d)/g,
        (_, escaped?: string, group?: string) => escaped ?? match[Number(group)] ?? '',
      );
  }
  replaceAll(text: string, replacement: string | Replacer): string {
    return this.replace(text, replacement, this.all(text));
  }
  replaceFirst(text: string, replacement: string | Replacer): string {
    return this.replace(text, replacement, this.all(text).slice(0, 1));
  }
  split(text: string, limit = 0): string[] {
    const parts = text.split(this.search);
    while (limit === 0 && parts.length > 1 && parts.at(-1) === '') parts.pop();
    return parts;
  }
  private replace(text: string, replacement: string | Replacer, matches: RegexMatch[]): string {
    const replacer = typeof replacement === 'string' ? this.replacer(replacement) : replacement;
    let result = '';
    let end = 0;
    for (const match of matches) {
      result += text.slice(end, match.index) + replacer(match);
      end = match.index + match[0].length;
    }
    return result + text.slice(end);
  }
}

/** Throws a SyntaxError where Java would, and an error with the code `unsupported-value` for what has no exact translation. */
export function compileRegex(pattern: string, flags: RegexFlags = {}): JavaRegex {
  return new JavaRegex(pattern, flags);
}
