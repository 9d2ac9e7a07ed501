import { getSlot, isJsonContainer, isJsonObject, slotOf, type JsonObject, type JsonValue } from '../json/index.ts';
import { FUNCTIONS } from './functions.ts';
import { JsonPathError } from './json-path-error.ts';
import { not, OPERATORS, type Side, type Verdict } from './operators.ts';
import type { Comparand, Condition, Operand, Path, Segment } from './syntax.ts';

type Container = JsonObject | JsonValue[];

/** An index, a slot, or the slots of a union such as `['a','b']`. */
export type Key = number | string | readonly string[];

/** Where a result stands in the document. The root and what a function computes have no parent. */
export interface Place {
  readonly value: JsonValue;
  readonly parent: Container | undefined;
  readonly key: Key;
}

/** One evaluation of a path. */
class Search {
  readonly root: JsonValue;
  readonly values: JsonValue[] = [];
  readonly places: Place[] | undefined;
  /** The definite start of the path leads nowhere, which is not the same as an empty list of results. */
  isLost = false;
  /** Some object lacked a name. An existence test then fails. */
  lacksName = false;

  constructor(root: JsonValue, places?: Place[]) {
    this.root = root;
    this.places = places;
  }
}

type Visit = (search: Search, value: JsonValue, parent: Container | undefined, key: Key) => void;
type Test = (item: JsonValue, root: JsonValue) => Verdict;

const collect: Visit = (search, value, parent, key) => {
  search.values.push(value);
  search.places?.push({ value, parent, key });
};

export class Selector {
  readonly isDefinite: boolean;
  private readonly visit: Visit;

  constructor(path: Path) {
    const segments = withScanAsArgument(path);
    const firstIndefinite = segments.findIndex((segment, at) => !isDefinite(segment, at === segments.length - 1));
    this.isDefinite = firstIndefinite < 0;
    this.visit = segments.reduceRight<Visit>(
      (next, segment, at) =>
        segment.kind === 'scan'
          ? scan(segments[at + 1]!, next, at + 2 === segments.length)
          : step(segment, next, this.isDefinite || at <= firstIndefinite),
      collect,
    );
  }

  read(start: JsonValue, root: JsonValue): JsonValue | undefined {
    return this.result(this.search(start, new Search(root)));
  }

  exists(start: JsonValue, root: JsonValue): boolean {
    const search = this.search(start, new Search(root));
    return !search.lacksName && this.result(search) !== undefined;
  }

  locate(root: JsonValue): Place[] {
    return this.search(root, new Search(root, [])).places!;
  }

  private search(start: JsonValue, search: Search): Search {
    this.visit(search, start, undefined, 0);
    return search;
  }

  private result({ isLost, values }: Search): JsonValue | undefined {
    if (isLost) return undefined;
    return this.isDefinite ? values.at(-1) : values;
  }
}

/** `$..price.sum()` means `$.sum($..price)`: one sum, not one for each price. */
function withScanAsArgument({ segments }: Path): readonly Segment[] {
  if (segments[0]?.kind !== 'scan' || segments.at(-1)!.kind !== 'call') return segments;
  const at = segments.findIndex((segment) => segment.kind === 'call');
  if (at < 2) return segments;
  const scanned: Path = { kind: 'path', absolute: true, segments: segments.slice(0, at) };
  return [{ ...segments[at]!, args: [scanned] } as Segment, ...segments.slice(at + 1)];
}

function isDefinite(segment: Segment, isLast: boolean): boolean {
  if (segment.kind === 'names') return isLast || segment.names.length === 1;
  return segment.kind === 'indexes' ? segment.indexes.length === 1 : segment.kind === 'call';
}

/** `strict` says that all before this segment is definite. */
function step(segment: Exclude<Segment, { kind: 'scan' }>, next: Visit, strict: boolean): Visit {
  switch (segment.kind) {
    case 'names':
      return names(segment.names.map(slotOf), next, strict);
    case 'indexes':
      return items(next, strict, () => segment.indexes);
    case 'slice':
      return items(next, strict, (length) => sliceIndexes(segment.from, segment.to, length));
    case 'wildcard':
      return (search, value) => visitChildren(search, value, next);
    case 'filter':
      return filter(compileCondition(segment.condition), next, strict);
    case 'call':
      return call(segment.name, segment.args, next);
  }
}

function names(slots: readonly string[], next: Visit, strict: boolean): Visit {
  const merges = slots.length > 1 && next === collect;
  const mustExist = strict && slots.length === 1 && next !== collect;
  return (search, value) => {
    if (!isJsonObject(value)) {
      search.isLost ||= strict;
      return;
    }
    const merged: JsonObject | undefined = merges ? {} : undefined;
    for (const slot of slots) {
      const member = getSlot(value, slot);
      if (member === undefined) {
        search.lacksName = true;
        search.isLost ||= mustExist;
      } else if (merged) merged[slot] = member;
      else next(search, member, value, slot);
    }
    if (merged) next(search, merged, value, slots);
  };
}

function items(next: Visit, strict: boolean, indexes: (length: number) => readonly number[]): Visit {
  return (search, value) => {
    if (!Array.isArray(value)) {
      search.isLost ||= strict;
      return;
    }
    for (const given of indexes(value.length)) {
      const index = given < 0 ? given + value.length : given;
      if (index >= 0 && index < value.length) next(search, value[index]!, value, index);
    }
  };
}

/** With both ends given, Jayway counts from one to the other as they stand: `[-1:1]` is the last and the first. */
function sliceIndexes(from: number | undefined, to: number | undefined, length: number): number[] {
  const start = Math.max(
    from !== undefined && to === undefined && from < 0 ? Math.max(0, length + from) : (from ?? 0),
    -length,
  );
  const end = Math.min(from === undefined && to! < 0 ? length + to! : (to ?? length), length);
  return Array.from({ length: end - start }, (_, offset) => start + offset);
}

function visitChildren(search: Search, value: JsonValue, next: Visit): void {
  if (Array.isArray(value))
    for (let index = 0; index < value.length; index++) next(search, value[index]!, value, index);
  else if (isJsonObject(value)) for (const slot in value) next(search, value[slot]!, value, slot);
}

function scan(target: Segment, next: Visit, targetIsLast: boolean): Visit {
  const applies = scanGuard(target, targetIsLast);
  const walk: Visit = (search, value, parent, key) => {
    if (!isJsonContainer(value)) return;
    if (applies(value, search.root)) next(search, value, parent, key);
    visitChildren(search, value, walk);
  };
  return walk;
}

function scanGuard(target: Segment, isLast: boolean): Test {
  if (target.kind === 'names' && isDefinite(target, isLast)) {
    const slots = target.names.map(slotOf);
    return (value) => isJsonObject(value) && slots.every((slot) => getSlot(value, slot) !== undefined);
  }
  if (target.kind !== 'filter') return () => target.kind !== 'call';
  const test = compileCondition(target.condition);
  return isLast ? test : isJsonObject;
}

function filter(test: Test, next: Visit, strict: boolean): Visit {
  const keep: Visit = (search, value, parent, key) => {
    if (test(value, search.root)) next(search, value, parent, key);
  };
  return (search, value, parent, key) => {
    if (Array.isArray(value)) visitChildren(search, value, keep);
    else if (isJsonObject(value)) keep(search, value, parent, key);
    else if (strict) throw new JsonPathError('A filter needs an array or an object.');
  };
}

function call(name: string, args: readonly Operand[], next: Visit): Visit {
  const compute = FUNCTIONS.get(name);
  const counts = name === 'length' || name === 'size';
  const readers = args.map((arg) => compileOperand(counts && arg.kind === 'path' ? withWildcard(arg) : arg));
  return (search, value) => {
    if (!compute) throw new JsonPathError(`There is no function ${name}(). Use ${[...FUNCTIONS.keys()].join(', ')}.`);
    const values = readers.map((read) => read(search.root, search.root));
    if (values.includes(undefined)) {
      search.isLost = true;
      return;
    }
    const result = compute(value, values as JsonValue[]);
    if (result === undefined) return;
    collect(search, result, undefined, name);
    if (next !== collect) next(search, result, undefined, name);
  };
}

const withWildcard = (path: Path): Path => ({ ...path, segments: [...path.segments, { kind: 'wildcard' }] });

function compileOperand(operand: Comparand): (item: JsonValue, root: JsonValue) => Side {
  if (operand.kind !== 'path') return () => operand.value;
  const selector = new Selector(operand);
  return (item, root) => selector.read(operand.absolute ? root : item, root);
}

function compileCondition(condition: Condition): Test {
  switch (condition.kind) {
    case 'and':
    case 'or': {
      const parts = condition.parts.map(compileCondition);
      const undecided = condition.kind === 'and';
      return (item, root) => {
        for (const part of parts) {
          const verdict = part(item, root);
          if (verdict !== undecided) return verdict;
        }
        return undecided;
      };
    }
    case 'not': {
      const test = compileCondition(condition.condition);
      return (item, root) => not(test(item, root));
    }
    case 'exists': {
      // Jayway starts an existence test at the item, even for `$`.
      const selector = new Selector(condition.path);
      return (item, root) => selector.exists(item, root);
    }
    case 'compare': {
      const operator = OPERATORS.get(condition.operator)!;
      const left = compileOperand(condition.left);
      const right = compileOperand(condition.right);
      return (item, root) => operator(left(item, root), right(item, root));
    }
  }
}
