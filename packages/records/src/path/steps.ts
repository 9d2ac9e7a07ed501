import type { RecordBatch } from '../batch/record-batch.ts';
import { types } from '../schema/types.ts';
import { elementOf } from '../values/text.ts';
import { isArrayValue, isMapValue, RecordValue, type Value } from '../values/value.ts';
import type { Expression, Vector } from './expression.ts';
import { childOf, declaredSchema, fieldOf, schemaOf, selected, type Selected } from './selected.ts';
import type { PathStep, Syntax } from './syntax.ts';

/** Adds what one step of a path finds from one place. */
type Move = (from: Selected, found: Selected[], root: Selected) => void;

export function compileSteps(
  absolute: boolean,
  steps: readonly PathStep[],
  compileTest: (syntax: Syntax) => NonNullable<Expression['test']>,
): Expression {
  const moves = steps.map((step): Move => {
    if (step.kind !== 'predicate') return moveFor(step);
    const test = compileTest(step.test);
    return (from, found, root) => void (test(root, from) && found.push(from));
  });
  return {
    select(root, here) {
      let places = [absolute ? root : here];
      for (const move of moves) {
        const found: Selected[] = [];
        for (const place of places) move(place, found, root);
        places = found;
      }
      return places;
    },
    vector(batch, here) {
      const names = fieldNames(absolute ? [] : here, steps);
      return names?.length ? fieldVector(batch, names) : undefined;
    },
  };
}

/** The names that lead to the one field that the steps select, whatever the record. */
export function fieldNames(start: readonly string[], steps: readonly PathStep[]): string[] | undefined {
  const names = [...start];
  for (const step of steps) {
    if (step.kind === 'child' && step.name !== undefined) names.push(step.name);
    else if (step.kind !== 'parent' || names.pop() === undefined) return undefined;
  }
  return names;
}

function fieldVector(batch: RecordBatch, [first, ...rest]: readonly string[]): Vector {
  const index = batch.schema.indexOf(first!);
  const column = batch.columns[index];
  if (column === undefined) return { type: types.any, at: () => null };
  let { type } = batch.schema.fields[index]!;
  if (rest.length === 0) return { type, column, at: (row) => column.get(row) };
  for (const name of rest) type = declaredSchema(type)?.field(name)?.type ?? types.any;
  const at = (row: number): Value => {
    let value = column.get(row);
    for (const name of rest) value = value instanceof RecordValue ? value.get(name) : null;
    return value;
  };
  return { type, at };
}

function moveFor(step: Exclude<PathStep, { kind: 'predicate' }>): Move {
  switch (step.kind) {
    case 'parent':
      return ({ parent }, found) => void (parent && found.push(parent));
    case 'child': {
      const { name } = step;
      return name === undefined ? addFields : (from, found) => void found.push(childOf(from, name));
    }
    case 'descendant':
      return (from, found) => addDescendants(from, found, step.name);
    case 'elements':
      return addElements;
    case 'keys':
      return (from, found) => {
        const { value } = from;
        if (isMapValue(value) || (value === null && from.type.kind === 'map'))
          for (const key of step.keys) found.push(element(from, key, value?.get(key) ?? null));
      };
    case 'indexes':
      return (from, found) => {
        const { value } = from;
        if (!isArrayValue(value)) return;
        for (const range of step.ranges) {
          const [first, last] = range.map((index) => (index < 0 ? value.length + index : index)) as [number, number];
          for (let index = first; index >= 0 && index <= last && index < value.length; index++)
            found.push(element(from, index, value[index]!));
        }
      };
  }
}

const element = (from: Selected, key: number | string, value: Value): Selected =>
  selected(value, elementOf(from.type, typeof key === 'number' ? 'array' : 'map'), from.name, from, key);

export function elementsOf(container: Selected): Selected[] {
  const found: Selected[] = [];
  addElements(container, found);
  return found;
}

function addElements(from: Selected, found: Selected[]): void {
  const { value } = from;
  if (isArrayValue(value))
    for (let index = 0; index < value.length; index++) found.push(element(from, index, value[index]!));
  else if (isMapValue(value)) for (const [key, item] of value) found.push(element(from, key, item));
}

/** Wildcards and descendants pass over nulls. */
function addFields(from: Selected, found: Selected[]): void {
  const schema = schemaOf(from);
  for (let index = 0; schema !== undefined && index < schema.fields.length; index++) {
    const child = fieldOf(from, schema, index);
    if (child.value !== null) found.push(child);
  }
}

function addDescendants(from: Selected, found: Selected[], name: string | undefined): void {
  const schema = schemaOf(from);
  const children: Selected[] = [];
  if (schema) addFields(from, children);
  else addElements(from, children);
  const wanted = name === undefined ? undefined : schema?.field(name)?.name;
  for (const child of children) {
    const isNamed =
      typeof child.key !== 'number' && (name === undefined || (child.key ?? child.name) === (wanted ?? name));
    if (isNamed) found.push(child);
    if (typeof child.value === 'object') addDescendants(child, found, name);
  }
}
