import type { Place } from '@headrace/sdk';

/** A scalar of a file, as it is written there: `1.10` and `007` stay what they are until someone asks for a number. */
export interface Written {
  readonly text: string;
  readonly type: 'string' | 'number' | 'boolean';
}

interface Located {
  /** Such as `sink.file.dirPath` or `processors[0]`. */
  readonly path: string;
  readonly place?: Place;
  /** Where its key stands, if it is a member of a map. */
  readonly keyPlace?: Place;
  /** It comes from the secure configuration file. */
  readonly isSecure?: boolean;
}

/** A value of a definition or a configuration, before interpolation. `given` is one from code, taken as it is. */
export type ConfigNode = Located &
  (
    | { readonly kind: 'map'; readonly members: ReadonlyMap<string, ConfigNode> }
    | { readonly kind: 'list'; readonly items: readonly ConfigNode[] }
    | ({ readonly kind: 'written' } & Written)
    | { readonly kind: 'given'; readonly value: unknown }
    | { readonly kind: 'empty' }
  );

export const memberPath = (path: string, key: string): string => (path ? `${path}.${key}` : key);

/** Plain objects and arrays become maps and lists. Undefined members are left out. */
export function nodeFrom(value: unknown, path = '', place?: Place): ConfigNode {
  if (value === undefined || value === null) return { kind: 'empty', path, place };
  if (Array.isArray(value)) {
    return { kind: 'list', path, place, items: value.map((item, index) => nodeFrom(item, `${path}[${index}]`, place)) };
  }
  if (Object.getPrototypeOf(value) !== Object.prototype) return { kind: 'given', path, place, value };
  const members = Object.entries(value).flatMap(([key, member]) =>
    member === undefined ? [] : [[key, nodeFrom(member, memberPath(path, key), place)] as const],
  );
  return { kind: 'map', path, place, members: new Map(members) };
}

/** Maps are merged key by key. Anything else in `winner` replaces what `other` has, unless it is empty. */
export function mergeNodes(winner: ConfigNode, other: ConfigNode | undefined): ConfigNode {
  if (winner.kind === 'empty') return other ?? winner;
  if (winner.kind !== 'map' || other?.kind !== 'map') return winner;
  const members = new Map(other.members);
  for (const [key, member] of winner.members) members.set(key, mergeNodes(member, members.get(key)));
  return { ...winner, members };
}

/** Follows a path such as `http.port` or `servers[0].host`. A key may hold dots itself. */
export function findNode(node: ConfigNode, path: string): ConfigNode | undefined {
  if (path === '') return node;
  if (node.kind === 'list') {
    const [step = '', bracketed, bare] = /^(?:\[(\d+)\]|(\d+))\.?/.exec(path) ?? [];
    const item = node.items[Number(bracketed ?? bare)];
    return item && findNode(item, path.slice(step.length));
  }
  for (const [key, member] of node.kind === 'map' ? node.members : []) {
    if (!path.startsWith(key) || !/^$|^[.[]/.test(path.slice(key.length))) continue;
    const found = findNode(member, path.slice(key.length).replace(/^\./, ''));
    if (found) return found;
  }
  return undefined;
}

export function leavesOf(node: ConfigNode): ConfigNode[] {
  if (node.kind === 'map') return [...node.members.values()].flatMap(leavesOf);
  return node.kind === 'list' ? node.items.flatMap(leavesOf) : [node];
}
