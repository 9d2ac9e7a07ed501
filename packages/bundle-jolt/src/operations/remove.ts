import { getSlot, isJsonObject, nameOf, slotOf, type JsonObject, type JsonValue } from '@headrace/expression/json';
import { compileLines, starPattern } from '../spec/keys.ts';
import { asIndex } from '../spec/references.ts';
import { specObject, unexpected } from '../spec/spec-error.ts';
import type { Operation } from './operation.ts';

interface Line {
  readonly slots: (object: JsonObject) => readonly string[];
  readonly takesIndex: (index: number) => boolean;
  /** Undefined if the line removes what it matches. */
  readonly prune: ((value: JsonValue | undefined) => void) | undefined;
}

export function compileRemove(spec: JsonValue | undefined): Operation {
  const prune = compileBranch(specObject(spec));
  return (input) => {
    prune(input);
    return input;
  };
}

function compileLine(key: string, spec: JsonValue): Line {
  const prune = isJsonObject(spec) ? compileBranch(spec) : undefined;
  if (!prune && (typeof spec !== 'string' || spec.trim() !== '')) throw unexpected('"" or an object', spec);
  if (key.includes('*')) {
    const pattern = starPattern(key);
    const slots = (object: JsonObject): string[] =>
      Object.keys(object).filter((slot) => pattern?.test(nameOf(slot)) ?? true);
    return { slots, takesIndex: () => !pattern, prune };
  }
  const slots = [slotOf(key)];
  const only = asIndex(key);
  return { slots: () => slots, takesIndex: (index) => index === only, prune };
}

function compileBranch(spec: JsonObject): (value: JsonValue | undefined) => void {
  const lines = compileLines(spec, compileLine);
  return (value) => {
    if (Array.isArray(value)) pruneArray(value, lines);
    else if (isJsonObject(value)) pruneObject(value, lines);
  };
}

function pruneObject(object: JsonObject, lines: readonly Line[]): void {
  for (const { slots, prune } of lines) {
    for (const slot of slots(object)) {
      if (prune) prune(getSlot(object, slot));
      else delete object[slot];
    }
  }
}

function pruneArray(array: JsonValue[], lines: readonly Line[]): void {
  let kept = 0;
  for (const [index, item] of array.entries()) {
    const matching = lines.filter((line) => line.takesIndex(index));
    for (const { prune } of matching) prune?.(item);
    if (matching.every(({ prune }) => prune)) array[kept++] = item;
  }
  array.length = kept;
}
