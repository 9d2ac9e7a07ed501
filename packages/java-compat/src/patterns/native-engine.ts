import { BacktrackingEngine } from './backtracking-engine.ts';
import { escapeCode, latin1Runs } from './char-sets.ts';
import { childrenOf, lengthRange, type Engine, type Node, type RegexMatch, type Tree } from './tree.ts';

const contains = (node: Node, ...kinds: Node['kind'][]): boolean =>
  kinds.includes(node.kind) || childrenOf(node).some((child) => contains(child, ...kinds));

const groupsIn = (node: Node): number[] => [
  ...(node.kind === 'group' ? [node.number] : []),
  ...childrenOf(node).flatMap(groupsIn),
];

/** The groups that have a value whenever the node has matched. */
function certainGroups(node: Node): number[] {
  const mayBeSkipped =
    node.kind === 'choice' || (node.kind === 'repeat' && node.min === 0) || (node.kind === 'look' && node.negated);
  if (mayBeSkipped) return [];
  return [...(node.kind === 'group' ? [node.number] : []), ...childrenOf(node).flatMap(certainGroups)];
}

/** Whether RegExp gives this node Java's meaning, given the groups that are sure to have a value before it. */
export function isTranslatable(node: Node, captured: readonly number[] = []): boolean {
  switch (node.kind) {
    case 'previous-end':
      return false;
    case 'reference':
      // RegExp lets a group without a value match the empty string, and cannot ignore case in one place.
      return node.folding === 'none' && captured.includes(node.number);
    case 'sequence': {
      const before = [...captured];
      return node.items.every((item) => {
        const translatable = isTranslatable(item, before);
        before.push(...certainGroups(item));
        return translatable;
      });
    }
    case 'look':
      // RegExp matches a lookbehind from right to left.
      if (node.behind && contains(node.body, 'group', 'atomic', 'reference')) return false;
      break;
    case 'repeat':
      // RegExp clears groups for each round, and rejects a round that matches nothing.
      if (
        node.max > 1 &&
        (lengthRange(node.body)[0] === 0 || certainGroups(node.body).length < groupsIn(node.body).length)
      )
        return false;
      break;
    default:
  }
  return childrenOf(node).every((child) => isTranslatable(child, captured));
}

const MOST_SPELLED_OUT = 8;

interface Translation {
  readonly source: string;
  /** RegExp's number for each of Java's groups, if we had to add groups of our own. */
  readonly numbers: readonly number[] | undefined;
}

function translate(root: Node, latin1: boolean): Translation {
  const numbers = [0];
  let groups = 0;
  function emit(node: Node): string {
    switch (node.kind) {
      case 'character':
        return latin1 && node.code > 0xff ? '[]' : escapeCode(node.code);
      case 'set':
        return latin1
          ? `[${latin1Runs(node.set)
              .map((run) => run.map(escapeCode).join('-'))
              .join('')}]`
          : node.set.source;
      case 'anchor':
        return (latin1 ? node.latin1 : undefined) ?? node.source;
      case 'sequence':
        return node.items.map(emit).join('');
      case 'choice':
        return `(?:${node.items.map(emit).join('|')})`;
      case 'group':
        numbers[node.number] = ++groups;
        return `(${emit(node.body)})`;
      case 'atomic': {
        // Nothing backtracks into a lookahead.
        const number = ++groups;
        return `(?=(${emit(node.body)}))\\${number}`;
      }
      case 'look':
        return `(?${node.behind ? '<' : ''}${node.negated ? '!' : '='}${emit(node.body)})`;
      case 'reference':
        return `\\${numbers[node.number]}`;
      case 'repeat': {
        const { min, max, lazy } = node;
        const body = emit(node.body);
        // Unlike ?, a choice keeps a group that matched nothing.
        if (min === 0 && max === 1) return lazy ? `(?:|${body})` : `(?:${body}|)`;
        // V8 finds \d\d\d\d three times as fast as \d{4}.
        const spelled = latin1 && node.body.kind === 'set' && min > 1 && min <= MOST_SPELLED_OUT ? min : 0;
        const rest = `(?:${body}){${min - spelled},${max === Infinity ? '' : max - spelled}}${lazy ? '?' : ''}`;
        return body.repeat(spelled) + rest;
      }
      case 'previous-end':
        throw new Error(String.raw`\G has no translation.`);
    }
  }
  const source = emit(root);
  return { source, numbers: groups < numbers.length ? undefined : numbers };
}

// V8 answers this without looking at a string that it stores in one byte a character.
const beyondLatin1 = /[^\0-\xff]/;

/** Each pattern has a plain form for Latin-1 text, since the `u` flag slows every loop, and a full one for the rest. */
export class NativeEngine implements Engine {
  private readonly tree: Tree;
  private readonly forms: (RegExp | undefined)[] = [undefined, undefined, undefined, undefined];
  private numbers: readonly number[] | undefined = undefined;
  private searched = '';
  private searchedIsWide = false;

  constructor(tree: Tree) {
    this.tree = tree;
  }

  search(text: string, from: number): RegexMatch | undefined {
    // Looking at a long text again for each of its matches would take quadratic time.
    if (from === 0 || text !== this.searched) this.searchedIsWide = beyondLatin1.test(text);
    this.searched = text;
    if (this.searchedIsWide) return this.matchWide(text, false, from);
    return this.renumbered(this.form(false, false, from).exec(text));
  }

  matchWhole(text: string): RegexMatch | undefined {
    if (beyondLatin1.test(text)) return this.matchWide(text, true, 0);
    return this.renumbered(this.form(false, true, 0).exec(text));
  }

  find(text: string): boolean {
    return this.test(text, false);
  }

  matches(text: string): boolean {
    return this.test(text, true);
  }

  private test(text: string, whole: boolean): boolean {
    return beyondLatin1.test(text)
      ? this.matchWide(text, whole, 0) !== undefined
      : this.form(false, whole, 0).test(text);
  }

  private matchWide(text: string, whole: boolean, from: number): RegexMatch | undefined {
    const regExp = this.form(true, whole, from);
    let match: RegExpExecArray | null;
    try {
      match = regExp.exec(text);
    } catch {
      // With the u flag even .* uses stack for each character, and runs out after some millions. Java does not.
      const engine = new BacktrackingEngine(this.tree);
      return whole ? engine.matchWhole(text) : engine.search(text, from, from);
    }
    // V8 can find an empty match within a surrogate pair.
    const splitsPair = match !== null && text.codePointAt(match.index - 1)! > 0xffff;
    return splitsPair ? this.matchWide(text, whole, match!.index + 1) : this.renumbered(match);
  }

  private form(wide: boolean, whole: boolean, from: number): RegExp {
    const regExp = (this.forms[(wide ? 2 : 0) + (whole ? 1 : 0)] ??= this.compile(wide, whole));
    regExp.lastIndex = from;
    return regExp;
  }

  private compile(wide: boolean, whole: boolean): RegExp {
    const { source, numbers } = translate(this.tree.root, !wide);
    this.numbers = numbers;
    return new RegExp(whole ? `${source}$` : source, (whole ? 'y' : 'g') + (wide ? 'u' : ''));
  }

  private renumbered(match: RegExpExecArray | null): RegexMatch | undefined {
    if (match === null || this.numbers === undefined) return match ?? undefined;
    return Object.assign(
      this.numbers.map((number) => match[number]),
      { 0: match[0], index: match.index },
    );
  }
}
