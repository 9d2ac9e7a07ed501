import { getMember, isJsonObject, setMember, type JsonObject, type JsonValue } from '@headrace/expression/json';
import { forEachChild, padTo } from '../spec/children.ts';
import { bySpecificity, compileLines, kindOf, refuseRepeats, starPattern } from '../spec/keys.ts';
import { Level, type Key, type Scope } from '../spec/level.ts';
import { asIndex, unescape } from '../spec/references.ts';
import { SpecError, specObject } from '../spec/spec-error.ts';
import { compileValue } from './modify-value.ts';
import type { Operation } from './operation.ts';

/** What a line may replace: anything, only a missing or null value, or only a missing one. */
export type Mode = 'overwrite' | 'default' | 'define';

const MODE_BY_PREFIX: Readonly<Record<string, Mode>> = { '+': 'overwrite', '~': 'default', _: 'define' };

/** `value` is undefined where the parent has nothing. */
type Apply = (key: Key, value: JsonValue | undefined) => void;

interface Line {
  readonly key: string;
  /** The name or index that it matches, unless it has stars. */
  readonly literal: Key | undefined;
  /** It ends in `?`, so it applies only to what is there. */
  readonly isOptional: boolean;
  readonly accepts: (key: Key) => boolean;
  readonly apply: Apply;
}

interface Branch {
  readonly shape: 'object' | 'array' | 'any';
  readonly modify: (value: JsonValue) => void;
}

export function compileModify(spec: JsonValue | undefined, mode: Mode): Operation {
  const scope = [new Level(), new Level()];
  const { modify } = compileBranch(specObject(spec), scope, mode);
  return (input) => {
    for (const level of scope) level.enter('root', input);
    modify(input);
    return input;
  };
}

function compileLine(text: string, spec: JsonValue, scope: Scope, inherited: Mode): Line {
  const ownMode = MODE_BY_PREFIX[text.charAt(0)];
  const isOptional = text.length > 1 && text.endsWith('?') && !text.endsWith('\\?');
  const bare = text.slice(ownMode ? 1 : 0, isOptional ? -1 : undefined);
  const key = unescape(bare);
  const literal = literalOf(bare);
  const pattern = literal === undefined ? starPattern(key) : undefined;
  const level = new Level();
  const change = compileChange(spec, [...scope, level], ownMode ?? inherited, inherited);
  return {
    key,
    literal,
    isOptional,
    accepts: (name) => !pattern || (level.groups = pattern.exec(String(name)) ?? undefined) !== undefined,
    apply: (name, value) => {
      if (isOptional && value === undefined) return;
      level.enter(name, value ?? null);
      change(name, value);
    },
  };
}

function literalOf(key: string): Key | undefined {
  const kind = kindOf(key);
  if (kind === 'star') return undefined;
  const literal = kind === 'literal' ? unescape(key) : asIndex(/^\[(.*)\]$/.exec(key)?.[1]);
  if (literal === undefined)
    throw new SpecError('a key of a modify specification is a name, a pattern with *, or an index such as [0]');
  return literal;
}

function compileChange(spec: JsonValue, scope: Scope, mode: Mode, inherited: Mode): Apply {
  const [parent, level] = scope.slice(-2) as [Level, Level];
  const mayReplace = (value: JsonValue | undefined): boolean =>
    mode === 'overwrite' || value === undefined || (mode === 'default' && value === null);

  if (!isJsonObject(spec) || Object.keys(spec).length === 0) {
    const compute = compileValue(spec, scope);
    return (key, value) => {
      const result = compute(value);
      if (result === undefined || !mayReplace(value)) return;
      if (!store(parent.value, key, result)) throw new Error(`The value of "${parent.key}" has no members to modify.`);
    };
  }

  const { shape, modify } = compileBranch(spec, scope, inherited);
  return (key, value) => {
    if (level.value === null && shape !== 'any' && mayReplace(value)) {
      const made = shape === 'array' ? [] : {};
      if (store(parent.value, key, made)) level.value = made;
    }
    modify(level.value);
  };
}

function store(container: JsonValue, key: Key, value: JsonValue): boolean {
  if (Array.isArray(container)) container[key as number] = value;
  else if (isJsonObject(container)) setMember(container, key as string, value);
  else return false;
  return true;
}

function compileBranch(spec: JsonObject, scope: Scope, mode: Mode): Branch {
  const lines = compileLines(spec, (key, value) => compileLine(key, value, scope, mode));
  refuseRepeats(lines);
  const literals = lines.filter(({ literal }) => literal !== undefined);
  const stars = lines.filter(({ literal }) => literal === undefined).sort(bySpecificity);
  const indexed = lines.filter(({ literal }) => typeof literal === 'number');
  const named = lines.find(({ key, literal }) => typeof literal !== 'number' && (key !== '*' || literal !== undefined));
  if (named && indexed[0]) throw new SpecError(`"${named.key}" is for an object, but "${indexed[0].key}" for an array`);
  const length = Math.max(0, ...indexed.map(({ literal, isOptional }) => (isOptional ? 0 : (literal as number) + 1)));

  const applyStar: Apply = (key, value) => stars.find((star) => star.accepts(key))?.apply(key, value);

  function modifyArray(array: JsonValue[]): void {
    const given = array.length;
    const itemAt = (index: number): JsonValue | undefined =>
      index < given ? array[index] : (array[index] ?? undefined);
    padTo(array, length);
    // Only in this mode does a star leave out the items that an index names.
    const competes = mode === 'define' && stars.length > 0;
    if (!competes) for (const { literal, apply } of literals) apply(literal!, itemAt(literal as number));
    for (let index = 0; stars.length > 0 && index < array.length; index++) {
      const line = competes ? literals.find(({ literal }) => literal === index) : undefined;
      (line?.apply ?? applyStar)(index, itemAt(index));
    }
  }

  const shape = named ? 'object' : indexed[0] ? 'array' : 'any';
  const modify = (value: JsonValue): void => {
    if (Array.isArray(value)) return shape === 'object' ? undefined : modifyArray(value);
    if (shape === 'array' || (shape === 'object' && !isJsonObject(value))) return;
    for (const { literal, apply } of literals) apply(literal!, getMember(value as JsonObject, literal as string));
    if (stars.length > 0) forEachChild(value, applyStar);
  };
  return { shape, modify };
}
