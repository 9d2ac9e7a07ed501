import { getSlot, isJsonObject, slotOf, type JsonObject, type JsonValue } from '@headrace/expression/json';
import { DataLossError } from '@headrace/sdk';
import { padTo } from '../spec/children.ts';
import type { Scope } from '../spec/level.ts';
import { compileSteps, type Step } from '../spec/references.ts';

export interface Output {
  root: JsonValue;
}

/** A slot of an object, an index, or `APPEND`. */
type Address = string | number;

const APPEND = -1;

/** Writes a value to a dotted path of the output, making the objects and arrays on the way. */
export function compileWriter(path: string, scope: Scope, output: Output): (value: JsonValue) => void {
  const steps = compileSteps(path, scope);
  const addresses = steps.map((step): Address => (step.kind === 'name' ? slotOf(step.constant ?? '') : APPEND));
  const variable = steps.flatMap((step, position) => {
    const resolve = resolver(step);
    return resolve ? { position, resolve } : [];
  });
  if (steps.length === 0) return (value) => void (output.root = combine(output.root, value));

  const last = steps.length - 1;
  return (value) => {
    for (let index = 0; index < variable.length; index++) {
      const { position, resolve } = variable[index]!;
      const address = resolve();
      if (address === undefined) return;
      addresses[position] = address;
    }
    let target = (output.root ??= containerFor(addresses[0]!));
    for (let position = 0; position <= last; position++) {
      const address = addresses[position]!;
      if (typeof address === 'string') {
        if (!isJsonObject(target)) return blocked(path, 'an object', value);
        const present = getSlot(target, address);
        if (position === last) target[address] = combine(present, value);
        else target = present ?? (target[address] = containerFor(addresses[position + 1]!));
      } else {
        if (!Array.isArray(target)) return blocked(path, 'an array', value);
        const index: number = address === APPEND ? target.length : address;
        if (index > target.length) padTo(target, index);
        const present: JsonValue | undefined = index < target.length ? target[index] : undefined;
        if (position === last) target[index] = combine(present, value);
        else target = present ?? (target[index] = containerFor(addresses[position + 1]!));
      }
    }
  };
}

function resolver(step: Step): (() => Address | undefined) | undefined {
  if (step.kind === 'index') return step.index;
  if (step.kind === 'append' || step.constant !== undefined) return undefined;
  return () => {
    const name = step.name();
    return name === undefined ? undefined : slotOf(name);
  };
}

const containerFor = (address: Address): JsonObject | JsonValue[] => (typeof address === 'string' ? {} : []);

/** Values that are sent to one place gather in an array. */
function combine(present: JsonValue | undefined, value: JsonValue): JsonValue {
  if (present === undefined || present === null) return value;
  if (!Array.isArray(present)) return [present, value];
  present.push(value);
  return present;
}

function blocked(path: string, needed: string, value: JsonValue): void {
  if (value === null) return;
  throw new DataLossError(
    `A value cannot be shifted to "${path}": that path needs ${needed} where the output already has something else.`,
  );
}
