import {
  getSlot,
  isJsonContainer,
  isJsonObject,
  slotOf,
  type JsonObject,
  type JsonValue,
} from '@headrace/expression/json';
import { forEachChild } from '../spec/children.ts';
import { bySpecificity, canonicalKey, compileLines, kindOf, refuseRepeats, starPattern } from '../spec/keys.ts';
import { Level, type Key, type Scope } from '../spec/level.ts';
import { asIndex, compileLookup, compileReference, compileTemplate, unescape } from '../spec/references.ts';
import { SpecError, specObject, unexpected } from '../spec/spec-error.ts';
import type { Operation } from './operation.ts';
import { compileWriter, type Output } from './shift-writer.ts';

type Apply = (key: Key, value: JsonValue) => void;

interface Literal {
  readonly role: 'literal';
  readonly key: string;
  readonly name: string;
  readonly slot: string;
  readonly index: number | undefined;
  readonly apply: Apply;
}

/** A line that tries the names that no literal takes. */
interface Matcher {
  readonly role: 'matcher';
  readonly key: string;
  readonly accepts: (key: Key) => boolean;
  /** Whether it could match this literal name. */
  readonly overlaps: (name: string) => boolean;
  readonly apply: Apply;
}

/** A line that runs once for its parent, whatever the parent holds: `@`, `@name`, `$` and `#text`. */
interface Special {
  readonly role: 'special';
  readonly key: string;
  readonly run: (value: JsonValue) => void;
}

type Line = Literal | Matcher | Special;

export function compileShift(spec: JsonValue | undefined): Operation {
  const output: Output = { root: null };
  const scope = [new Level(), new Level()];
  const walk = compileBranch(specObject(spec), scope, output);
  return (input) => {
    for (const level of scope) level.enter('root', input);
    output.root = null;
    walk(input);
    return output.root;
  };
}

function compileLine(text: string, spec: JsonValue, scope: Scope, output: Output): Line {
  const kind = kindOf(text);
  const key = canonicalKey(text);
  const parent = scope.at(-1)!.owner;
  const level = new Level(kind === 'self' || kind === 'lookup' ? parent : undefined);
  const isBranch = isJsonObject(spec);
  if (isBranch && (kind === 'self' || kind === 'name')) throw unexpected('an output path', spec);
  const body = (isBranch ? compileBranch : compileLeaf)(spec as JsonObject, [...scope, level], output);

  const apply: Apply = (matched, value) => {
    level.enter(matched, value);
    body(value);
    parent.matches++;
  };
  const emit = (matched: Key, value: JsonValue, written: JsonValue): void => {
    level.enter(matched, value);
    body(written);
  };
  const special = (run: Special['run']): Special => ({ role: 'special', key, run });

  switch (kind) {
    case 'literal': {
      const name = unescape(text);
      return { role: 'literal', key, name, slot: slotOf(name), index: asIndex(name), apply };
    }
    case 'star': {
      const pattern = starPattern(key);
      const accepts = (name: Key): boolean =>
        !pattern || (level.groups = pattern.exec(String(name)) ?? undefined) !== undefined;
      return { role: 'matcher', key, accepts, overlaps: accepts, apply };
    }
    case 'template': {
      const name = compileTemplate(text, scope);
      return { role: 'matcher', key, accepts: (found) => String(found) === name(), overlaps: () => true, apply };
    }
    case 'index':
      // Jolt allows `[0]` here, and matches nothing with it: an item's key is plain `0`.
      return { role: 'matcher', key, accepts: () => false, overlaps: () => true, apply };
    case 'self':
      return special((value) => emit('', value, value));
    case 'name': {
      const name = compileReference(text, scope);
      return special((value) => emit(name(), value, String(name())));
    }
    case 'constant': {
      const constant = /^#(?:\((.*)\)|([^(].*))$/s.exec(key)?.slice(1).join('');
      if (constant === undefined) throw new SpecError('# must be followed by the text to write');
      return special((value) => (isBranch ? apply(constant, value) : emit(constant, value, constant)));
    }
    case 'lookup': {
      const lookUp = compileLookup(text, scope);
      return special((value) => {
        const found = lookUp();
        if (found === undefined) return;
        if (isBranch) apply('', found);
        else emit('', value, found);
      });
    }
  }
}

function compileLeaf(spec: JsonValue, scope: Scope, output: Output): (value: JsonValue) => void {
  const writers = (spec === null ? [] : [spec].flat()).map((path) => {
    if (typeof path !== 'string') throw unexpected('an output path, a list of them, null or an object', path);
    return compileWriter(path, scope, output);
  });
  return writers.length === 1 ? writers[0]! : (value) => writers.forEach((write) => write(value));
}

function compileBranch(spec: JsonObject, scope: Scope, output: Output): (value: JsonValue) => void {
  const lines = compileLines(spec, (key, value) => compileLine(key, value, scope, output));
  if (lines.length === 0) throw new SpecError('an empty object shifts nothing. Use null to drop a value');
  refuseRepeats(lines);
  const specials = lines.filter((line) => line.role === 'special');
  const literals = lines.filter((line) => line.role === 'literal');
  const matchers = lines.filter((line) => line.role === 'matcher').sort(bySpecificity);
  const byName = new Map(literals.map((literal) => [literal.name, literal]));

  // This decides the order of the output: that of the input if lines compete, else literals first, as they are written.
  const competes = matchers.some((matcher) => literals.some(({ name }) => matcher.overlaps(name)));

  const visit = (key: Key, child: JsonValue = null): void => {
    const literal = competes ? byName.get(String(key)) : undefined;
    if (literal) return literal.apply(key, child);
    for (let index = 0; index < matchers.length; index++) {
      const matcher = matchers[index]!;
      if (matcher.accepts(key)) return matcher.apply(key, child);
    }
  };

  const applyLiterals = (value: JsonValue): void => {
    if (!isJsonContainer(value))
      return value === null ? undefined : byName.get(String(value))?.apply(String(value), null);
    for (let position = 0; position < literals.length; position++) {
      const { name, slot, index, apply } = literals[position]!;
      const child = Array.isArray(value) ? value[index ?? value.length] : getSlot(value, slot);
      if (child !== undefined) apply(name, child);
    }
  };

  return (value) => {
    for (let index = 0; index < specials.length; index++) specials[index]!.run(value);
    if (literals.length > 0 && !competes) applyLiterals(value);
    if (matchers.length > 0) forEachChild(value, visit);
  };
}
