import { escapeCode, foldCode, latin1Runs, setOf, type CaseFolding, type CharSet } from './char-sets.ts';
import { lengthRange, type Engine, type Node, type RegexMatch, type Repeat, type Tree } from './tree.ts';

/** Whether the rest of the pattern matches from a position. */
type Matcher = (position: number) => boolean;

/** Runs the few patterns to which RegExp would give another meaning. As in Java, a long loop can overflow the stack. */
export class BacktrackingEngine implements Engine {
  private readonly groupCount: number;
  private readonly start: Matcher;
  private text = '';
  private whole = false;
  private previousEnd = 0;
  /** The start and end of each group; -1 while it has no value. */
  private bounds: number[] = [];

  constructor({ root, groupCount }: Tree) {
    this.groupCount = groupCount;
    this.start = this.compile(
      { kind: 'group', number: 0, body: root },
      (end) => !this.whole || end === this.text.length,
    );
  }

  search(text: string, from: number, previousEnd: number): RegexMatch | undefined {
    this.prepare(text, false, previousEnd);
    for (let start = from; start <= text.length; start = this.after(start)) if (this.start(start)) return this.result();
    return undefined;
  }

  matchWhole(text: string): RegexMatch | undefined {
    this.prepare(text, true, 0);
    return this.start(0) ? this.result() : undefined;
  }

  find(text: string): boolean {
    return this.search(text, 0, 0) !== undefined;
  }

  matches(text: string): boolean {
    return this.matchWhole(text) !== undefined;
  }

  /** Where a group of the latest match starts. */
  groupStart(number: number): number {
    return this.bounds[2 * number]!;
  }

  private prepare(text: string, whole: boolean, previousEnd: number): void {
    this.text = text;
    this.whole = whole;
    this.previousEnd = previousEnd;
    this.bounds = new Array<number>(2 * this.groupCount + 2).fill(-1);
  }

  private result(): RegexMatch {
    const groups = Array.from({ length: this.groupCount + 1 }, (_, number) => this.group(number));
    return Object.assign(groups, { 0: groups[0]!, index: this.bounds[0]! });
  }

  private group(number: number): string | undefined {
    const start = this.bounds[2 * number] ?? -1;
    return start < 0 ? undefined : this.text.slice(start, this.bounds[2 * number + 1]);
  }

  private after(position: number): number {
    return position + (this.text.codePointAt(position)! > 0xffff ? 2 : 1);
  }

  private before(position: number): number {
    return position - (this.text.codePointAt(position - 2)! > 0xffff ? 2 : 1);
  }

  private compile(node: Node, next: Matcher): Matcher {
    switch (node.kind) {
      case 'character':
        return (position) => this.text.codePointAt(position) === node.code && next(this.after(position));
      case 'set': {
        const test = this.setTest(node.set);
        return (position) => test(position) && next(this.after(position));
      }
      case 'anchor': {
        const test = this.nativeTest(node.source);
        return (position) => test(position) && next(position);
      }
      case 'previous-end':
        return (position) => position === this.previousEnd && next(position);
      case 'sequence':
        return node.items.reduceRight((rest: Matcher, item) => this.compile(item, rest), next);
      case 'choice':
        return node.items
          .map((item) => this.compile(item, next))
          .reduce((first, second) => (position) => first(position) || second(position));
      case 'group':
        return this.capture(node.body, node.number, next);
      case 'atomic':
        return this.committed(this.firstMatch(node.body), next);
      case 'look': {
        const end = node.behind ? undefined : this.firstMatch(node.body);
        const test: Matcher = end ? (position) => end(position) >= 0 : this.endsAt(node.body);
        return this.committed((position) => (test(position) === node.negated ? -1 : position), next);
      }
      case 'reference':
        return this.reference(node.number, node.folding, next);
      case 'repeat':
        if (node.body.kind === 'set') return this.setLoop(node, node.body.set, next);
        return node.body.kind === 'character'
          ? this.setLoop(node, setOf(escapeCode(node.body.code)), next)
          : this.loop(node, next);
    }
  }

  private nativeTest(source: string): Matcher {
    const regExp = new RegExp(source, 'uy');
    return (position) => {
      regExp.lastIndex = position;
      return regExp.test(this.text);
    };
  }

  private setTest(set: CharSet): Matcher {
    const members = new Uint8Array(256);
    for (const [first, last] of latin1Runs(set)) members.fill(1, first, last + 1);
    const test = this.nativeTest(set.source);
    return (position) => {
      if (position >= this.text.length) return false;
      const code = this.text.charCodeAt(position);
      return code < 256 ? members[code] === 1 : test(position);
    };
  }

  private capture(body: Node, number: number, next: Matcher): Matcher {
    let start = -1;
    const match = this.compile(body, (end) => {
      const { bounds } = this;
      const formerStart = bounds[2 * number]!;
      const formerEnd = bounds[2 * number + 1]!;
      bounds[2 * number] = start;
      bounds[2 * number + 1] = end;
      if (next(end)) return true;
      bounds[2 * number] = formerStart;
      bounds[2 * number + 1] = formerEnd;
      return false;
    });
    return (position) => {
      const former = start;
      start = position;
      const matched = match(position);
      start = former;
      return matched;
    };
  }

  /** Gives where the node's first match ends, or -1. */
  private firstMatch(node: Node): (position: number) => number {
    let end = -1;
    const match = this.compile(node, (position) => (end = position) >= 0);
    return (position) => (match(position) ? end : -1);
  }

  private endsAt(node: Node): Matcher {
    const [, longest] = lengthRange(node);
    let target = -1;
    const match = this.compile(node, (position) => position === target);
    return (position) => {
      target = position;
      for (let start = position, length = 0; start >= 0 && length <= longest; start = this.before(start), length++) {
        if (match(start)) return true;
      }
      return false;
    };
  }

  /** Goes on from where `advance` leads, with no second try. */
  private committed(advance: (position: number) => number, next: Matcher): Matcher {
    return (position) => {
      const former = this.bounds.slice();
      const end = advance(position);
      if (end >= 0 && next(end)) return true;
      former.forEach((bound, index) => (this.bounds[index] = bound));
      return false;
    };
  }

  private reference(number: number, folding: CaseFolding, next: Matcher): Matcher {
    return (start) => {
      const wanted = this.group(number);
      if (wanted === undefined || start + wanted.length > this.text.length) return false;
      for (let index = 0; index < wanted.length; index++) {
        if (foldCode(wanted.codePointAt(index)!, folding) !== foldCode(this.text.codePointAt(start + index)!, folding))
          return false;
        if (wanted.codePointAt(index)! > 0xffff) index++;
      }
      return next(start + wanted.length);
    };
  }

  /** Repeats one character without using the stack. */
  private setLoop({ min, max, lazy }: Repeat, set: CharSet, next: Matcher): Matcher {
    const test = this.setTest(set);
    return (start) => {
      let position = start;
      let count = 0;
      for (; ; count++, position = this.after(position)) {
        if (lazy && count >= min && next(position)) return true;
        if (count === max || !test(position)) break;
      }
      for (; !lazy && count >= min; count--, position = this.before(position)) if (next(position)) return true;
      return false;
    };
  }

  private loop({ body, min, max, lazy }: Repeat, next: Matcher): Matcher {
    let rounds = 0;
    let roundStart = -1;
    const round = (position: number, done: number): boolean => {
      const formerRounds = rounds;
      const formerStart = roundStart;
      rounds = done + 1;
      roundStart = position;
      const matched = match(position);
      rounds = formerRounds;
      roundStart = formerStart;
      return matched;
    };
    const decide = (position: number, done: number): boolean => {
      if (done < min) return round(position, done);
      if (done === max) return next(position);
      return lazy ? next(position) || round(position, done) : round(position, done) || next(position);
    };
    // A round that matches nothing counts, and is the last.
    const match = this.compile(body, (position) =>
      position === roundStart ? next(position) : decide(position, rounds),
    );
    return (position) => decide(position, 0);
  }
}
