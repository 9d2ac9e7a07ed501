import { lastLineEnd, lineEnd, lineStart, textEnd, textStart, wordBoundary } from './anchors.ts';
import { anyCharacter, complement, rangeSet, setOf } from './char-sets.ts';
import { parseClass, parseEscape } from './class-parser.ts';
import type { RegexFlags } from './flags.ts';
import { verticalSpace } from './named-sets.ts';
import { Scanner } from './scanner.ts';
import type { Node, Tree } from './tree.ts';

const inlineFlags: Readonly<Record<string, readonly (keyof RegexFlags)[]>> = {
  i: ['caseInsensitive'],
  m: ['multiline'],
  s: ['dotAll'],
  d: ['unixLines'],
  u: ['unicodeCase'],
  x: ['comments'],
  c: ['canonicalEquivalence'],
  U: ['unicodeCharacterClass', 'unicodeCase'],
};

const sequence = (...items: Node[]): Node => (items.length === 1 ? items[0]! : { kind: 'sequence', items });
const crlf = sequence({ kind: 'character', code: 13 }, { kind: 'character', code: 10 });
const lineBreak: Node = { kind: 'choice', items: [crlf, { kind: 'set', set: verticalSpace }] };
const maxCount = 2 ** 31 - 1;

class Parser extends Scanner {
  groupCount = 0;
  readonly groupNames = new Map<string, number>();

  choice(): Node {
    const items = [this.sequence()];
    while (this.take('|')) items.push(this.sequence());
    return items.length === 1 ? items[0]! : { kind: 'choice', items };
  }

  private sequence(): Node {
    const items: Node[] = [];
    while (!['', '|', ')'].includes(this.peek())) {
      if (this.flags.canonicalEquivalence) this.refuse('canonical equivalence');
      const atom = this.atom();
      if (atom) items.push(this.repeated(atom));
    }
    return sequence(...items);
  }

  /** Nothing for a group that only sets flags. */
  private atom(): Node | undefined {
    // Java lets a count repeat nothing, as the second one in a{2}{3} does.
    if (this.peek() === '{') return sequence();
    const { flags } = this;
    const character = this.next();
    switch (character) {
      case '(':
        return this.nested(() => this.group());
      case '[':
        return { kind: 'set', set: parseClass(this) };
      case '\\':
        return this.escape();
      case '^':
        return flags.multiline ? lineStart(flags) : textStart;
      case '$':
        return flags.multiline ? lineEnd(flags) : lastLineEnd(flags);
      case '.': {
        const terminators = setOf(flags.unixLines ? String.raw`\n` : String.raw`\n\r\x85\u2028\u2029`);
        return { kind: 'set', set: flags.dotAll ? anyCharacter : complement(terminators) };
      }
      case '*':
      case '+':
      case '?':
        return this.fail(`${character} has nothing to repeat. Write \\${character} for the character itself`);
      default:
        return this.character(character.codePointAt(0)!);
    }
  }

  private character(code: number): Node {
    return this.folding === 'none'
      ? { kind: 'character', code }
      : { kind: 'set', set: rangeSet(code, code, this.folding) };
  }

  private escape(): Node {
    if (this.read(/X|b\{g\}/y)) this.refuse('grapheme clusters');
    const letter = this.read(/[AzZbBGRk1-9]/y)?.[0];
    switch (letter) {
      case undefined: {
        const meaning = parseEscape(this);
        return typeof meaning === 'number' ? this.character(meaning) : { kind: 'set', set: meaning };
      }
      case 'A':
        return textStart;
      case 'z':
        return textEnd;
      case 'Z':
        return lastLineEnd(this.flags);
      case 'b':
      case 'B':
        return wordBoundary(this.flags, letter === 'B');
      case 'G':
        return { kind: 'previous-end' };
      case 'R':
        return lineBreak;
      case 'k': {
        const number = this.groupNames.get(this.read(/<(\w+)>/y)?.[1] ?? '');
        return {
          kind: 'reference',
          number: number ?? this.fail(String.raw`\k must name an earlier group`),
          folding: this.folding,
        };
      }
      default: {
        let number = Number(letter);
        while (/\d/.test(this.peek()) && number * 10 + Number(this.peek()) <= this.groupCount)
          number = number * 10 + Number(this.next());
        return { kind: 'reference', number, folding: this.folding };
      }
    }
  }

  private group(): Node | undefined {
    const outer = this.flags;
    const body = (): Node => {
      const node = this.choice();
      if (!this.take(')')) this.fail('a ( is not closed');
      this.flags = outer;
      return node;
    };
    if (!this.take('?')) return { kind: 'group', number: ++this.groupCount, body: body() };
    if (this.read(/>/y)) return { kind: 'atomic', body: body() };
    const look = this.read(/(<?)([=!])/y);
    if (look) return { kind: 'look', behind: look[1] === '<', negated: look[2] === '!', body: body() };
    if (this.read(/</y)) {
      const name =
        this.read(/([A-Za-z][A-Za-z\d]*)>/y)?.[1] ??
        this.fail('the name of a group is a letter, then letters and digits');
      if (this.groupNames.has(name)) this.fail(`two groups are named "${name}"`);
      this.groupNames.set(name, ++this.groupCount);
      return { kind: 'group', number: this.groupCount, body: body() };
    }
    const [, on = '', off = ''] = this.read(/([imsduxcU]*)(?:-([imsduxcU]*))?/y)!;
    for (const letter of on + off) {
      for (const flag of inlineFlags[letter]!) this.flags = { ...this.flags, [flag]: !off.includes(letter) };
    }
    if (this.take(')')) return undefined;
    return this.take(':') ? body() : this.fail('(? is followed by an unknown flag');
  }

  private counts(): [min: number, max: number] | undefined {
    if (this.take('*')) return [0, Infinity];
    if (this.take('+')) return [1, Infinity];
    if (this.take('?')) return [0, 1];
    if (!this.take('{')) return undefined;
    const form = this.flags.comments ? /(\d+)\s*(?:,\s*(\d*)\s*)?\}/y : /(\d+)(?:,(\d*))?\}/y;
    const [, least, most = least] =
      this.read(form) ?? this.fail(String.raw`{ must start a count. Write \{ for the character itself`);
    const [min, max] = [Number(least), Number(most || maxCount)];
    if (min > max || max > maxCount) this.fail('a count is out of range');
    return [min, max === maxCount ? Infinity : max];
  }

  private repeated(atom: Node): Node {
    const counts = this.counts();
    if (!counts) return atom;
    const [min, max] = counts;
    // Once a repeated \R has taken CR LF, it does not give back the LF.
    const body: Node = atom === lineBreak ? { kind: 'atomic', body: atom } : atom;
    const lazy = this.take('?');
    if (lazy || !this.take('+')) return { kind: 'repeat', body, min, max, lazy };
    const once: Node = body.kind === 'set' || body.kind === 'character' ? body : { kind: 'atomic', body };
    return { kind: 'atomic', body: { kind: 'repeat', body: once, min, max, lazy } };
  }
}

export function parseRegex(pattern: string, flags: RegexFlags): Tree {
  const parser = new Parser(pattern, flags.unicodeCharacterClass ? { ...flags, unicodeCase: true } : flags);
  const root = parser.choice();
  if (parser.take(')')) parser.fail('a ) has no ( before it');
  return { root, groupCount: parser.groupCount, groupNames: parser.groupNames };
}
