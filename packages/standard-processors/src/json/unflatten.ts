import {
  getMember,
  isJsonContainer,
  isJsonObject,
  MAX_JSON_DEPTH,
  members,
  setMember,
  type JsonObject,
  type JsonValue,
} from '@headrace/expression/json';
import type { PathStep } from '@headrace/expression/json-path';
import { DataLossError } from '@headrace/sdk';
import type { FlatStyle } from './flatten.ts';

/** Keeps an index in a name from filling the memory with nulls. */
const MAX_PADDING = 1_000_000;

/** Takes each member's name for a path, and builds the objects and arrays that the paths describe. */
export function unflatten(document: JsonValue, style: FlatStyle): JsonValue {
  if (Array.isArray(document)) return document.map((item) => unflatten(item, style));
  if (!isJsonObject(document)) return document;
  const holder: JsonValue[] = [];
  for (const [name, value] of members(document)) {
    const steps = [0, ...stepsOf(name, style)];
    const last = steps.pop()!;
    if (steps.length > MAX_JSON_DEPTH) throw new Error(`A name describes more than ${MAX_JSON_DEPTH} levels.`);
    let container: JsonValue = holder;
    for (const [position, step] of steps.entries()) {
      container =
        childAt(container, step, name) ??
        put(container, step, typeof (steps[position + 1] ?? last) === 'number' ? [] : {});
    }
    if ((childAt(container, last, name) ?? null) !== null) {
      throw new DataLossError(`The member "${name}" would replace what another member has put there.`);
    }
    put(container, last, Array.isArray(value) && typeof last === 'string' ? unflatten(value, style) : value);
  }
  return holder[0] ?? {};
}

function stepsOf(name: string, { mode, separator }: FlatStyle): PathStep[] {
  if (mode === 'dot notation') return name.split(separator).map((part) => (/^\d+$/.test(part) ? Number(part) : part));
  const steps = name.split(/\[\s*(\d+|".*?")\s*\]/).flatMap((part, position): PathStep[] => {
    if (position % 2 === 1) return [part[0] === '"' ? part.slice(1, -1) : Number(part)];
    return part.split(separator).flatMap((piece) => piece.split(/[[\]]/).filter(Boolean));
  });
  if (steps.length === 0) throw new Error(`The name "${name}" is not a path.`);
  return steps;
}

function childAt(container: JsonValue, step: PathStep, name: string): JsonValue | undefined {
  if (!isJsonContainer(container) || Array.isArray(container) !== (typeof step === 'number')) {
    throw new Error(`The path "${name}" does not fit what the members before it have built.`);
  }
  return Array.isArray(container) ? container[step as number] : getMember(container, step as string);
}

function put(container: JsonValue, step: PathStep, value: JsonValue): JsonValue {
  if (typeof step === 'string') setMember(container as JsonObject, step, value);
  else {
    const array = container as JsonValue[];
    if (step - array.length > MAX_PADDING)
      throw new Error(`Index ${step} is more than ${MAX_PADDING} past the end of its array.`);
    while (array.length < step) array.push(null);
    array[step] = value;
  }
  return value;
}
