import { getSlot, isJsonObject, javaText, setMember, slotOf, type JsonObject, type JsonValue } from '../json/index.ts';
import { JsonPathError } from './json-path-error.ts';
import { parsePath } from './parser.ts';
import { Selector, type Place } from './selector.ts';
import type { Segment } from './syntax.ts';

/** A member's name, or an array index from zero. */
export type PathStep = string | number;

/** Throws a `JsonPathError` that says where the text is wrong. */
export const compileJsonPath = (text: string): JsonPath => new JsonPath(text);

/**
 * A path in Jayway's dialect. The methods that update change the document in place, and return false if the path
 * finds nothing. All throw `JsonPathError` when the path cannot be applied to what it finds.
 */
export class JsonPath {
  readonly text: string;
  /** It names at most one value. Any other path reads as an array of all that it finds. */
  readonly isDefinite: boolean;
  /** Set if the path is nothing but single names and indexes, such as `$.a[0].b`. */
  readonly steps: readonly PathStep[] | undefined;
  /** Set if it is that, and then a wildcard, such as `$.a[*]`. */
  readonly stepsBeforeWildcard: readonly PathStep[] | undefined;
  private readonly slots: readonly PathStep[] | undefined;
  private readonly selector: Selector;
  private readonly readsKeys: boolean;

  constructor(text: string) {
    const path = parsePath(text);
    const last = path.segments.at(-1);
    this.text = text;
    this.selector = new Selector(path);
    this.isDefinite = this.selector.isDefinite;
    this.steps = plainSteps(path.segments);
    this.stepsBeforeWildcard = last?.kind === 'wildcard' ? plainSteps(path.segments.slice(0, -1)) : undefined;
    this.slots = this.steps?.map((step) => (typeof step === 'string' ? slotOf(step) : step));
    this.readsKeys = this.isDefinite && last?.kind === 'call' && last.name === 'keys';
  }

  /** Undefined is Jayway's "path not found". The result shares its parts with the document. */
  read(document: JsonValue): JsonValue | undefined {
    if (this.slots) return follow(document, this.slots);
    const result = this.selector.read(document, document);
    // Jayway's keys() gives a Java set, which NiFi takes for a scalar and prints as `[a, b]`.
    return this.readsKeys && result ? javaText(result) : result;
  }

  set(document: JsonValue, value: JsonValue): boolean {
    return this.update(document, (place) => {
      const parent = this.parentOf(place) as JsonObject;
      for (const key of [place.key].flat()) parent[key] = value;
    });
  }

  /** Appends to each array that it finds. */
  add(document: JsonValue, value: JsonValue): boolean {
    return this.update(document, ({ value: target }) => {
      if (Array.isArray(target)) target.push(value);
      else if (target !== null) throw new JsonPathError(`${this.text} is not an array, so nothing can be added to it.`);
    });
  }

  /** Sets a member of each object that it finds. */
  put(document: JsonValue, name: string, value: JsonValue): boolean {
    if (name === '') throw new JsonPathError('The name to put is empty.');
    return this.update(document, ({ value: target, key }) => {
      if (isJsonObject(target) && typeof key !== 'object') setMember(target, name, value);
      else if (target !== null) throw new JsonPathError(`${this.text} is not an object, so nothing can be put in it.`);
    });
  }

  delete(document: JsonValue): boolean {
    const doomed = new Map<JsonValue[], Set<Place['key']>>();
    const found = this.update(document, (place) => {
      const parent = this.parentOf(place);
      if (Array.isArray(parent)) doomed.set(parent, (doomed.get(parent) ?? new Set()).add(place.key));
      else for (const slot of [place.key].flat()) delete parent[slot];
    });
    for (const [array, indexes] of doomed) {
      let kept = 0;
      for (const [index, item] of array.entries()) if (!indexes.has(index)) array[kept++] = item;
      array.length = kept;
    }
    return found;
  }

  private update(document: JsonValue, change: (place: Place) => void): boolean {
    const places = this.selector.locate(document);
    places.forEach(change);
    return places.length > 0;
  }

  private parentOf({ parent }: Place): JsonObject | JsonValue[] {
    if (!parent) throw new JsonPathError(`${this.text} is not a member or an item, so it cannot be set or deleted.`);
    return parent;
  }
}

function plainSteps(segments: readonly Segment[]): PathStep[] | undefined {
  const steps: PathStep[] = [];
  for (const segment of segments) {
    const [only, ...others] =
      segment.kind === 'names' ? segment.names : segment.kind === 'indexes' ? segment.indexes : [];
    if (only === undefined || others.length > 0 || (typeof only === 'number' && only < 0)) return undefined;
    steps.push(only);
  }
  return steps;
}

function follow(document: JsonValue, slots: readonly PathStep[]): JsonValue | undefined {
  let value: JsonValue | undefined = document;
  for (const slot of slots) {
    if (typeof slot === 'string') value = isJsonObject(value) ? getSlot(value, slot) : undefined;
    else value = Array.isArray(value) ? value[slot] : undefined;
  }
  return value;
}
