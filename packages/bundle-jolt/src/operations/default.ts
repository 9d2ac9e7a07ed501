import {
  cloneJson,
  getSlot,
  isJsonObject,
  members,
  slotOf,
  type JsonObject,
  type JsonValue,
} from '@headrace/expression/json';
import { padTo } from '../spec/children.ts';
import { asIndex } from '../spec/references.ts';
import { SpecError, specObject, within } from '../spec/spec-error.ts';
import type { Operation } from './operation.ts';

type Fill = (container: JsonValue) => void;

interface Line {
  readonly key: string;
  /** Undefined for `*`. One name is made if it is missing; of several, only those that are there are filled. */
  readonly names: readonly string[] | undefined;
  /** Gives the value with its defaults. */
  readonly complete: (value: JsonValue | undefined) => JsonValue;
}

export function compileDefault(spec: JsonValue | undefined): Operation {
  const lines = compileLines(specObject(spec));
  const fillObject = objectFiller(lines);
  const fillArray = lines.every(fitsArray) ? arrayFiller(lines) : undefined;
  return (input) => {
    const document = input ?? {};
    const fill = Array.isArray(document) ? fillArray : fillObject;
    if (!fill)
      throw new Error('The document is an array, but the default specification has names. Put them under "*".');
    fill(document);
    return document;
  };
}

const breadth = ({ names }: Line): number => names?.length ?? Number.MAX_SAFE_INTEGER;

function compileLines(spec: JsonObject): Line[] {
  return members(spec)
    .map(([key, value]) => within(JSON.stringify(key), () => compileLine(key, value)))
    .sort((left, right) => breadth(left) - breadth(right) || (breadth(left) === 1 ? 0 : left.key < right.key ? -1 : 1));
}

function compileLine(text: string, spec: JsonValue): Line {
  const isArray = text.endsWith('[]');
  const key = isArray ? text.replaceAll('[]', '') : text;
  if (key !== '*' && key.includes('*')) throw new SpecError('in a default specification, * must stand alone');
  const names = key === '*' ? undefined : key.split('|');
  if (!isJsonObject(spec)) return { key, names, complete: (value) => value ?? cloneJson(spec) };

  const lines = compileLines(spec);
  const misfit = isArray && lines.find((line) => !fitsArray(line));
  if (misfit) throw new SpecError(`expected an index or * under an array, but found "${misfit.key}"`);
  const fill = isArray ? arrayFiller(lines) : objectFiller(lines);
  const complete = (value: JsonValue | undefined): JsonValue => {
    const container = value ?? (isArray ? [] : {});
    fill(container);
    return container;
  };
  return { key, names, complete };
}

const fitsArray = ({ names = [] }: Line): boolean => names.every((name) => asIndex(name) !== undefined);

function objectFiller(lines: readonly Line[]): Fill {
  const slotted = lines.map(({ names, complete }) => ({ slots: names?.map(slotOf), complete }));
  return (object) => {
    if (!isJsonObject(object)) return;
    for (const { slots, complete } of slotted) {
      for (const slot of slots ?? Object.keys(object)) {
        const value = getSlot(object, slot);
        if (value !== undefined || slots?.length === 1) object[slot] = complete(value);
      }
    }
  };
}

function arrayFiller(lines: readonly Line[]): Fill {
  const indexed = lines.map(({ names, complete }) => ({ indexes: names?.map(Number), complete }));
  const length = Math.max(0, ...indexed.map(({ indexes }) => (indexes?.length === 1 ? indexes[0]! + 1 : 0)));
  return (array) => {
    if (!Array.isArray(array)) return;
    padTo(array, length);
    for (const { indexes, complete } of indexed) {
      for (const index of indexes ?? array.keys()) if (index < array.length) array[index] = complete(array[index]);
    }
  };
}
