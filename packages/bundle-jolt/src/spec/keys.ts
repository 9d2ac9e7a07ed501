import { members, type JsonObject, type JsonValue } from '@headrace/expression/json';
import { parseReference, unescape, unescapedPart } from './references.ts';
import { SpecError, within } from './spec-error.ts';

export type KeyKind = 'literal' | 'star' | 'template' | 'index' | 'self' | 'lookup' | 'name' | 'constant';

const KIND_BY_SIGN: Readonly<Record<string, KeyKind>> = { $: 'name', '#': 'constant', '[': 'index', '@': 'lookup' };

/** What a key on the left of a shift or modify specification means. */
export function kindOf(key: string): KeyKind {
  if (key === '@') return 'self';
  const signed = KIND_BY_SIGN[key.charAt(0)];
  if (signed) return signed;
  const special = unescapedPart(key);
  if (special.includes('@')) throw new SpecError('@ may only start a key. Write \\\\@ for the character itself');
  if (special.includes('&') && special.includes('*')) throw new SpecError('a key cannot have both * and &');
  return special.includes('&') ? 'template' : special.includes('*') ? 'star' : 'literal';
}

/** Each star takes at least one character, and as few as it can. A lone star takes anything, so it needs no pattern. */
export function starPattern(key: string): RegExp | undefined {
  if (key === '*') return undefined;
  const literals = key.split('*').map((part) => part.replace(/[^\w\s]/g, '\\$&'));
  return new RegExp(`^${literals.join('(.+?)')}$`, 's');
}

/** The same for all ways to write one key. */
export function canonicalKey(key: string): string {
  const kind = kindOf(key);
  if (kind !== 'template' && kind !== 'name') return kind === 'literal' ? key : unescape(key);
  return key.replace(/^\$.*|&[\d(),]*/g, (text) => {
    const { up, group } = parseReference(text);
    return `${text[0]}(${up},${group})`;
  });
}

function rank(key: string): number {
  const stars = key.split('*').length - 1;
  return stars === 0 ? 0 : key === '*' ? 4 : Math.max(1, 4 - stars);
}

/** The order in which keys that are not literal get a chance at a name: the most specific first. */
export function bySpecificity({ key: left }: { key: string }, { key: right }: { key: string }): number {
  return rank(left) - rank(right) || right.length - left.length || (left < right ? -1 : 1);
}

/** Compiles each line of a specification, and `a|b` as two lines. */
export function compileLines<T>(spec: JsonObject, compile: (key: string, value: JsonValue) => T): T[] {
  return members(spec).flatMap(([keys, value]) =>
    within(JSON.stringify(keys), () =>
      keys
        .replace(/\|+$/, '')
        .split('|')
        .map((key) => compile(key, value)),
    ),
  );
}

export function refuseRepeats(lines: readonly { key: string }[]): void {
  const seen = new Set<string>();
  for (const { key } of lines) {
    if (seen.has(key)) throw new SpecError(`the key "${key}" is there twice`);
    seen.add(key);
  }
}
