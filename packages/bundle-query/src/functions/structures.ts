import {
  elementOf,
  excerpt,
  field,
  isArrayValue,
  isMapValue,
  recordOf,
  RecordValue,
  Schema,
  toDouble,
  typeName,
  types,
  type DataType,
  type Value,
} from '@headrace/records';
import { compileRecordPath, type Selected } from '@headrace/records/path';
import { notA, QueryError } from '../errors.ts';
import { strict, type Term } from '../operators/term.ts';
import { conversion, isDynamic } from '../values/casts.ts';
import { compareValues } from '../values/compare.ts';
import { toNumber } from '../values/numbers.ts';
import { asText, typeOfAll, widened, type SqlFunction, type SqlFunctions } from './arguments.ts';
import { lenient } from './logic.ts';

/** Like `strict`, for a function that may find nothing. */
const optional: typeof strict = (type, args, apply) => ({ ...strict(type, args, apply), required: false });

function indexIn(schema: Schema, name: string): number {
  const exact = schema.indexOf(name);
  return exact >= 0 ? exact : schema.fields.findIndex((each) => each.name.toLowerCase() === name.toLowerCase());
}

function memberOf(container: Value, key: NonNullable<Value>): Value {
  if (isArrayValue(container)) return container[toDouble(toNumber(key) ?? 0) - 1] ?? null;
  const name = typeof key === 'string' ? key : String(toNumber(key));
  if (isMapValue(container)) return container.get(name) ?? null;
  if (!(container instanceof RecordValue)) throw notA(container, 'an array, a map or a record');
  const index = indexIn(container.schema, name);
  return index < 0 ? container.get(name) : container.at(index);
}

/** `a[1]`, `m['key']` and `r.field`. */
export function item(container: Term, key: Term): Term {
  const { type } = container;
  let member: DataType | undefined;
  if (type.kind === 'array' || type.kind === 'map') member = type.element;
  else if (type.kind !== 'record' && !isDynamic(type))
    throw new QueryError(`A value of type ${typeName(type)} has no parts.`);
  else if (type.kind === 'record' && typeof key.constant === 'string')
    member = type.schema.fields[indexIn(type.schema, key.constant)]?.type;
  return optional(member ?? types.any, [container, key], memberOf);
}

export function elementsOf(value: Value): readonly Value[] {
  if (!isArrayValue(value)) throw notA(value, 'an array');
  return value;
}

const sizeOf = (value: Value): number => (isMapValue(value) ? value.size : elementsOf(value).length);

function array(...items: Term[]): Term {
  const type = typeOfAll(items);
  return lenient(
    types.array(type, true),
    items.map((each) => widened(each, type)),
    (values) => values,
  );
}

function map(...args: Term[]): Term {
  if (args.length % 2 === 1) throw new QueryError('MAP takes pairs of a key and a value.');
  const type = typeOfAll(args.filter((_, index) => index % 2 === 1));
  const terms = args.map((arg, index) => (index % 2 === 0 ? asText(arg) : widened(arg, type)));
  return lenient(types.map(type, true), terms, (values) => {
    const entries = new Map<string, Value>();
    for (let index = 0; index < values.length; index += 2)
      entries.set((values[index] ?? 'null') as string, values[index + 1]!);
    return entries;
  });
}

function row(...args: Term[]): Term {
  const schema = new Schema(args.map(({ type }, index) => field(`EXPR$${index}`, type)));
  return lenient(types.record(schema), args, (values) => new RecordValue(schema, values));
}

/** In an array the path applies to each record. A map is what `.` stands for, and also the field `/root`. */
function search(subject: Value, path: string): readonly Selected[] {
  if (subject === null) return [];
  if (subject instanceof RecordValue) return compileRecordPath(path).select(subject);
  if (isArrayValue(subject)) return subject.flatMap((each) => search(each, path));
  if (!isMapValue(subject)) throw notA(subject, 'a record, a map or an array of records, which RPATH needs');
  const holder = recordOf([['root', subject]]);
  return compileRecordPath(path).select(holder, compileRecordPath('/root').select(holder)[0]);
}

function pathFunction(type: DataType, result: (found: readonly Selected[], path: string) => Value): SqlFunction {
  return [
    2,
    2,
    (subject, path) =>
      optional(type, [subject, asText(path)], (value: Value, text: string) => result(search(value, text), text)),
  ];
}

const typedPath = (type: DataType): SqlFunction =>
  pathFunction(type, (found, path) => {
    const [first, second] = found.filter(({ value }) => value !== null);
    if (second) throw new QueryError(`The RecordPath ${excerpt(path)} selects more than one value.`);
    if (first === undefined) return null;
    const isWord = typeof first.value === 'boolean' && type === types.string;
    return isWord ? String(first.value) : conversion(first.type, { type })(first.value!);
  });

export const structureFunctions: SqlFunctions = {
  ITEM: [2, 2, item],
  ARRAY: [1, Infinity, array],
  MAP: [2, Infinity, map],
  ROW: [1, Infinity, row],
  CARDINALITY: [1, 1, (value) => strict(types.int, [value], sizeOf)],
  'IS EMPTY': [1, 1, (value) => strict(types.boolean, [value], (each: Value) => sizeOf(each) === 0)],
  'MEMBER OF': [
    2,
    2,
    (...args) =>
      strict(types.boolean, args, (value: NonNullable<Value>, items: Value) =>
        elementsOf(items).some((each) => each !== null && compareValues(each, value) === 0),
      ),
  ],
  ELEMENT: [
    1,
    1,
    (value) =>
      optional(elementOf(value.type, 'array'), [value], (items: Value) => {
        if (sizeOf(items) > 1) throw notA(items, 'an array of one element');
        return elementsOf(items)[0] ?? null;
      }),
  ],
  RPATH: pathFunction(types.any, (found) =>
    found.length > 1 ? found.map(({ value }) => value) : (found[0]?.value ?? null),
  ),
  RPATH_STRING: typedPath(types.string),
  RPATH_INT: typedPath(types.int),
  RPATH_LONG: typedPath(types.long),
  RPATH_DATE: typedPath(types.long),
  RPATH_FLOAT: typedPath(types.float),
  RPATH_DOUBLE: typedPath(types.double),
};
