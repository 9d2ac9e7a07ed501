import { BacktrackingEngine } from './backtracking-engine.ts';
import type { RegexFlags } from './flags.ts';
import { isTranslatable, NativeEngine } from './native-engine.ts';
import { parseRegex } from './parser.ts';
import { compileReplacement, type Replacer } from './replacement.ts';
import type { Engine, RegexMatch, Tree } from './tree.ts';

/** A compiled `java.util.regex.Pattern`. It keeps no position between calls, so it can be shared. */
export class JavaRegex {
  readonly pattern: string;
  readonly groupCount: number;
  /** The number of each named group. */
  readonly groupNames: ReadonlyMap<string, number>;
  private readonly tree: Tree;
  private readonly engine: Engine;
  private locator: BacktrackingEngine | undefined = undefined;
  private latest: { readonly replacement: string; readonly replacer: Replacer } | undefined = undefined;

  constructor(pattern: string, tree: Tree) {
    this.pattern = pattern;
    this.groupCount = tree.groupCount;
    this.groupNames = tree.groupNames;
    this.tree = tree;
    this.engine = isTranslatable(tree.root) ? new NativeEngine(tree) : new BacktrackingEngine(tree);
  }

  /** Whether the whole text matches. */
  matches(text: string): boolean {
    return this.engine.matches(text);
  }

  /** As `matches`, with the groups. */
  matchWhole(text: string): RegexMatch | undefined {
    return this.engine.matchWhole(text);
  }

  /** Whether any part of the text matches. */
  find(text: string): boolean {
    return this.engine.find(text);
  }

  exec(text: string, from = 0): RegexMatch | undefined {
    return this.engine.search(text, from, from);
  }

  /** The match after `previous`. */
  next(text: string, previous: RegexMatch): RegexMatch | undefined {
    const end = previous.index + previous[0].length;
    // Java steps into a surrogate pair here, and a replacement there would corrupt the character.
    const from = end > previous.index ? end : end + (text.codePointAt(end)! > 0xffff ? 2 : 1);
    return from > text.length ? undefined : this.engine.search(text, from, end);
  }

  /** Where a group starts in the text, or -1. It matches again, so that other callers pay nothing for positions. */
  groupStart(text: string, match: RegexMatch, group: number): number {
    if (group === 0) return match.index;
    this.locator ??= new BacktrackingEngine(this.tree);
    this.locator.search(text, match.index, match.index);
    return this.locator.groupStart(group);
  }

  all(text: string): RegexMatch[] {
    const matches: RegexMatch[] = [];
    for (let match = this.exec(text); match; match = this.next(text, match)) matches.push(match);
    return matches;
  }

  /** Compiles Java's replacement syntax: `$1`, `${name}`, and a backslash to escape. Throws a SyntaxError. */
  replacer(replacement: string): Replacer {
    if (this.latest?.replacement !== replacement)
      this.latest = { replacement, replacer: compileReplacement(replacement, this.tree) };
    return this.latest.replacer;
  }

  /** As in Java, a faulty replacement throws only if something matches. */
  replaceAll(text: string, replacement: string | Replacer): string {
    return this.replace(text, replacement, true);
  }

  replaceFirst(text: string, replacement: string | Replacer): string {
    return this.replace(text, replacement, false);
  }

  /** A positive limit is the most parts to give. With 0, empty parts at the end are dropped. */
  split(text: string, limit = 0): string[] {
    const parts: string[] = [];
    let start = 0;
    for (let match = this.exec(text); match && parts.length + 1 !== limit; match = this.next(text, match)) {
      if (match.index === 0 && match[0] === '') continue;
      parts.push(text.slice(start, match.index));
      start = match.index + match[0].length;
    }
    parts.push(text.slice(start));
    while (limit === 0 && start > 0 && parts.at(-1) === '') parts.pop();
    return parts;
  }

  private replace(text: string, replacement: string | Replacer, all: boolean): string {
    let match = this.exec(text);
    if (!match) return text;
    const replacer = typeof replacement === 'string' ? this.replacer(replacement) : replacement;
    let result = '';
    let end = 0;
    for (; match; match = all ? this.next(text, match) : undefined) {
      result += text.slice(end, match.index) + replacer(match);
      end = match.index + match[0].length;
    }
    return result + text.slice(end);
  }
}

/** Throws a SyntaxError where Java would, and an error with the code `unsupported-value` for what we cannot match exactly. */
export function compileRegex(pattern: string, flags: RegexFlags = {}): JavaRegex {
  return new JavaRegex(pattern, parseRegex(pattern, flags));
}

/** `Pattern.quote`. */
export const quoteRegex = (text: string): string => `\\Q${text.replaceAll('\\E', '\\E\\\\E\\Q')}\\E`;
