import {
  deleteMember,
  isJsonInteger,
  isJsonNumber,
  isJsonObject,
  members,
  nameOf,
  stringifyJson,
  type AnyJsonNumber,
  type JsonObject,
  type JsonValue,
} from '@headrace/expression/json';
import { DataLossError } from '@headrace/sdk';
import { excerpt } from '../errors.ts';
import { temporalTypeOf, TypeInference, typeOfValue, typeOfValues } from '../schema/inference.ts';
import { mergeTypes } from '../schema/merge.ts';
import { field, Schema } from '../schema/schema.ts';
import { isIntegerType, isNumberType, optionsOf, typeName, types, type DataType } from '../schema/types.ts';
import { canCoerce, coerce, failedAt, optionFor } from '../values/coerce.ts';
import { Decimal, doubleHolds } from '../values/decimal.ts';
import { hasFormats, NO_FORMATS, type TimeFormats } from '../values/moment.ts';
import { integerValue, isArrayValue, RecordValue, type Value } from '../values/value.ts';

/** Parsed JSON as a value of a type. Throws as `coerce` does. */
export function fromJson(json: JsonValue, type: DataType, formats: TimeFormats = NO_FORMATS): Value {
  if (json === null) return null;
  if (isJsonNumber(json)) return fromNumber(json, type, formats);
  if (typeof json !== 'object') return type.kind === typeof json ? json : coerce(json, type, formats);
  const isArray = Array.isArray(json);
  const options = optionsOf(type).filter(({ kind }) =>
    isArray ? kind === 'array' : kind === 'record' || kind === 'map',
  );
  const [only] = options;
  if (only === undefined || options.length > 1) return coerce(untyped(json), type, formats);
  if (only.kind === 'record') return recordFromJson(json as JsonObject, only.schema, formats);
  const { element } = only as DataType & { kind: 'array' | 'map' };
  if (isArray) return json.map((item) => fromJson(item, element, formats));
  return new Map(members(json).map(([name, item]) => [name, fromJson(item, element, formats)]));
}

/** It deletes unknown members from the JSON. With `lenient` they are extras, and every value stays as it is. */
export function recordFromJson(json: JsonObject, schema: Schema, formats: TimeFormats, lenient = false): RecordValue {
  const values: (Value | undefined)[] = schema.fields.map(() => undefined);
  let extras: Map<string, Value> | undefined;
  for (const slot in json) {
    const name = nameOf(slot);
    const item = json[slot]!;
    const index = schema.indexOf(name);
    const known = schema.fields[index];
    if (known === undefined && lenient) (extras ??= new Map()).set(name, untyped(item));
    else if (known === undefined) deleteMember(json, name);
    else if (known.name === name || values[index] === undefined)
      values[index] = fieldFromJson(item, name, known.type, formats, lenient);
  }
  return new RecordValue(schema, values, extras, () => originalOf(json));
}

export function fieldFromJson(
  json: JsonValue,
  name: string,
  type: DataType,
  formats: TimeFormats,
  lenient = false,
): Value {
  if (lenient) return withDates(untyped(json), type, formats);
  try {
    if (json !== null && !isJsonObject(json) && (type.kind === 'record' || type.kind === 'map')) {
      throw new DataLossError(`${excerpt(stringifyJson(json))} is not a ${typeName(type)}.`);
    }
    return fromJson(json, type, formats);
  } catch (cause) {
    throw failedAt(`Field "${name}"`, cause);
  }
}

/** JSON has no dates, so text counts as one wherever the type asks for it and the text fits. */
function withDates(value: Value, type: DataType, formats: TimeFormats): Value {
  if (type.kind === 'array' && isArrayValue(value)) return value.map((item) => withDates(item, type.element, formats));
  if (type.kind === 'record' && value instanceof RecordValue) {
    const values = value
      .entries()
      .map(([name, item]) => withDates(item, type.schema.field(name)?.type ?? types.any, formats));
    return new RecordValue(value.schema, values, undefined, value.original);
  }
  const isDate =
    typeof value === 'string' && (type.kind === 'date' || type.kind === 'time' || type.kind === 'timestamp');
  return isDate && canCoerce(value, type, formats) ? coerce(value, type, formats) : value;
}

/** Parsed JSON as a value of type `any`. */
export function untyped(json: JsonValue): Value {
  if (json === null || typeof json !== 'object') return json;
  if (isJsonNumber(json)) {
    if (json.isInteger) return integerValue(BigInt(json.text));
    const value = Number(json.text);
    if (!doubleHolds(json.text)) return Decimal.parse(json.text)!;
    return Number.isSafeInteger(value) ? Decimal.parse(String(json))! : value;
  }
  if (Array.isArray(json)) return json.map(untyped);
  const values = members(json).map(([name, item]) => [name, untyped(item)] as const);
  const schema = new Schema(values.map(([name, value]) => field(name, typeOfValues([value]))));
  return new RecordValue(
    schema,
    values.map(([, value]) => value),
    undefined,
    originalOf(json),
  );
}

function fromNumber(json: AnyJsonNumber, type: DataType, formats: TimeFormats): Value {
  if (typeof json === 'number' && (type.kind === 'double' || (type.kind === 'int' && (json | 0) === json))) return json;
  if (type.kind === 'string') return String(json);
  if (type.kind === 'decimal') return Decimal.parse(String(json))!;
  const value = type.kind === 'double' && Number.isFinite(Number(json)) ? Number(json) : untyped(json);
  if (type.kind !== 'choice' || isJsonInteger(json)) return coerce(value, type, formats);
  const fraction = type.options.findLast((option) => isNumberType(option) && !isIntegerType(option));
  return coerce(value, fraction ?? optionFor(value!, type, formats) ?? type, formats);
}

export const originalOf = (json: JsonValue): string | undefined => (hasNull(json) ? undefined : stringifyJson(json));

function hasNull(json: JsonValue): boolean {
  if (json === null) return true;
  if (Array.isArray(json)) return json.some(hasNull);
  return isJsonObject(json) && Object.values(json).some(hasNull);
}

/** Infers the type of the JSON values at one place, however deep. */
export class JsonInference {
  private readonly scalars = new TypeInference();
  private fields: Map<string, JsonInference> | undefined = undefined;
  private items: JsonInference | undefined = undefined;

  /** False if the type is sure to be what it was. */
  add(json: JsonValue, formats: TimeFormats): boolean {
    if (json === null) return false;
    if (Array.isArray(json)) {
      let grew = this.items === undefined;
      this.items ??= new JsonInference();
      for (const item of json) grew = this.items.add(item, formats) || grew;
      return grew;
    }
    if (isJsonObject(json)) {
      const before = this.fields?.size;
      let grew = false;
      this.fields ??= new Map();
      for (const slot in json) grew = this.member(nameOf(slot)).add(json[slot]!, formats) || grew;
      return grew || this.fields.size !== before;
    }
    const before = this.scalars.type;
    if (typeof json === 'string') {
      this.scalars.add((hasFormats(formats) && temporalTypeOf(json, formats)) || types.string);
    } else if (typeof json === 'boolean') {
      this.scalars.add(types.boolean);
    } else {
      const text = typeof json === 'number' ? String(json) : json.text;
      this.scalars.addNumber(text, isJsonInteger(json) ? typeOfValue(untyped(json)) : types.double);
    }
    return this.scalars.type !== before;
  }

  member(name: string): JsonInference {
    this.fields ??= new Map();
    let inference = this.fields.get(name);
    if (inference === undefined) this.fields.set(name, (inference = new JsonInference()));
    return inference;
  }

  /** `unknown` is the type where nothing but nulls was seen. */
  type(unknown: DataType = types.string): DataType {
    const found = [
      this.scalars.type,
      this.fields && types.record(this.schema(unknown)),
      this.items && types.array(this.items.type(unknown)),
    ];
    const present = found.filter((type) => type !== undefined);
    return present.length === 0 ? unknown : present.reduce(mergeTypes);
  }

  schema(unknown: DataType = types.string): Schema {
    return new Schema([...(this.fields ?? [])].map(([name, inference]) => field(name, inference.type(unknown))));
  }
}
