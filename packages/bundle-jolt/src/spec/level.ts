import type { JsonValue } from '@headrace/expression/json';

/** A member's name or an item's index. */
export type Key = string | number;

/**
 * What one line of a specification is matching now. A line is always at the same depth, so it owns one level for
 * good, and a reference such as `&2` finds its level when it is compiled.
 */
export class Level {
  value: JsonValue = null;
  key: Key = 'root';
  /** What a key's stars matched, from index 1. */
  groups: readonly string[] | undefined = undefined;
  /** How many children have matched so far, which `[#2]` reads. */
  matches = 0;
  /** The level whose key and count stand for this one: a lookup has none of its own. */
  readonly owner: Level;

  constructor(owner?: Level) {
    this.owner = owner ?? this;
  }

  enter(key: Key, value: JsonValue): void {
    this.key = key;
    this.value = value;
    this.matches = 0;
  }
}

/** The levels from the root to a line. */
export type Scope = readonly Level[];

/** A reference above the root is an error only when it is reached, as in Jolt. */
export function withLevel<T>(scope: Scope, up: number, compile: (level: Level) => () => T): () => T {
  const level = scope[scope.length - 1 - up];
  if (level) return compile(level);
  return () => {
    throw new Error(`The Jolt specification refers ${up} levels up, which is above the root.`);
  };
}
