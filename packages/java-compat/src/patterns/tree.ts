import type { CaseFolding, CharSet } from './char-sets.ts';

export interface Repeat {
  readonly kind: 'repeat';
  readonly body: Node;
  readonly min: number;
  readonly max: number;
  readonly lazy: boolean;
}

/** A test of the position, as RegExp source. `latin1` is a faster equal for text with no wider character. */
export interface Anchor {
  readonly kind: 'anchor';
  readonly source: string;
  readonly latin1?: string;
}

/** A parsed pattern, with its flags already applied. */
export type Node =
  | Repeat
  | Anchor
  | { readonly kind: 'character'; readonly code: number }
  | { readonly kind: 'set'; readonly set: CharSet }
  | { readonly kind: 'sequence' | 'choice'; readonly items: readonly Node[] }
  | { readonly kind: 'group'; readonly body: Node; readonly number: number }
  | { readonly kind: 'atomic'; readonly body: Node }
  | { readonly kind: 'look'; readonly body: Node; readonly behind: boolean; readonly negated: boolean }
  | { readonly kind: 'reference'; readonly number: number; readonly folding: CaseFolding }
  | { readonly kind: 'previous-end' };

export interface Tree {
  readonly root: Node;
  readonly groupCount: number;
  readonly groupNames: ReadonlyMap<string, number>;
}

export const childrenOf = (node: Node): readonly Node[] =>
  'items' in node ? node.items : 'body' in node ? [node.body] : [];

/** The fewest and the most code points that a node can match. */
export function lengthRange(node: Node): [min: number, max: number] {
  switch (node.kind) {
    case 'character':
    case 'set':
      return [1, 1];
    case 'sequence':
      return node.items.map(lengthRange).reduce((a, b) => [a[0] + b[0], a[1] + b[1]], [0, 0]);
    case 'choice':
      return node.items.map(lengthRange).reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])]);
    case 'group':
    case 'atomic':
      return lengthRange(node.body);
    case 'repeat': {
      const [min, max] = lengthRange(node.body);
      return [min * node.min, max * node.max || 0];
    }
    case 'reference':
      return [0, Infinity];
    default:
      return [0, 0];
  }
}

/** The whole match, then each group by Java's numbering; `undefined` for a group that took no part. */
export interface RegexMatch extends ReadonlyArray<string | undefined> {
  readonly 0: string;
  readonly index: number;
}

/** Runs a tree. */
export interface Engine {
  /** `previousEnd` is where `\G` matches. */
  search(text: string, from: number, previousEnd: number): RegexMatch | undefined;
  matchWhole(text: string): RegexMatch | undefined;
  find(text: string): boolean;
  matches(text: string): boolean;
}
