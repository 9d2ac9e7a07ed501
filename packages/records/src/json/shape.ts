import { quoteJson } from '@headrace/expression/json';
import * as Check from '../scanning/check.ts';
import { sought, type Sought } from '../scanning/fixed-text.ts';
import { digitsFor } from '../scanning/numbers.ts';
import { perSchema, type Schema } from '../schema/schema.ts';
import { optionsOf, types, type DataType } from '../schema/types.ts';

/** Which JSON values are of a type just as they stand. */
export class Shape {
  digits: number = Check.none;
  strings = false;
  booleans = false;
  /** Text may mean another option of a choice, and so be written otherwise than it was read. */
  ambiguous = false;
  members: Members | undefined = undefined;
  items: Shape | undefined = undefined;
}

/** It is sought as `"name"`. */
export interface Member extends Sought {
  readonly shape: Shape;
  readonly hasDefault: boolean;
}

export interface Members {
  readonly known: readonly Member[];
  /** The shape of any other member; undefined if one needs a closer look. */
  readonly others: Shape | undefined;
  /** Whether other members are part of the type, as in a map, or extras. */
  readonly isMap: boolean;
}

/** Any JSON, though the checker leaves unusual numbers to a closer look. */
export const ANY_SHAPE = new Shape();
Object.assign(ANY_SHAPE, { digits: Check.any, strings: true, booleans: true, items: ANY_SHAPE });
ANY_SHAPE.members = { known: [], others: ANY_SHAPE, isMap: true };

/** - `declared`: unknown members are extras. - `inferred`: they widen the schema. - `dated`: so may any text. */
export type Strictness = 'declared' | 'inferred' | 'dated';

const compiler = (strictness: Strictness): ((schema: Schema) => Members) =>
  perSchema((schema) => compileMembers(schema, strictness, new Map()));

export const membersOf = { declared: compiler('declared'), inferred: compiler('inferred'), dated: compiler('dated') };

function compileMembers(schema: Schema, strictness: Strictness, open: Map<Schema, Members>): Members {
  const known: Member[] = [];
  const allowsExtras = strictness === 'declared' && schema.fields.every(({ aliases }) => aliases.length === 0);
  const members = { known, others: allowsExtras ? ANY_SHAPE : undefined, isMap: false };
  open.set(schema, members);
  for (const { name, type, defaultValue } of schema.fields) {
    const { words, lastMask, size } = sought(quoteJson(name));
    known.push({
      words,
      lastMask,
      size,
      shape: compileShape(type, strictness, open),
      hasDefault: defaultValue !== null,
    });
  }
  return members;
}

function compileShape(type: DataType, strictness: Strictness, open: Map<Schema, Members>): Shape {
  if (type === types.any) return ANY_SHAPE;
  const shape = new Shape();
  const options = optionsOf(type);
  const only = (...kinds: DataType['kind'][]): DataType | undefined => {
    const matching = options.filter(({ kind }) => kinds.includes(kind));
    return matching.length === 1 ? matching[0] : undefined;
  };
  shape.digits = digitsFor(type);
  shape.booleans = only('boolean') !== undefined;
  shape.strings = strictness !== 'dated' && only('string', 'date', 'time', 'timestamp', 'uuid')?.kind === 'string';
  shape.ambiguous = options.length > 1;
  const array = only('array');
  if (array?.kind === 'array') shape.items = compileShape(array.element, strictness, open);
  const object = only('record', 'map');
  if (object?.kind === 'map')
    shape.members = { known: [], others: compileShape(object.element, strictness, open), isMap: true };
  if (object?.kind === 'record')
    shape.members = open.get(object.schema) ?? compileMembers(object.schema, strictness, open);
  return shape;
}
