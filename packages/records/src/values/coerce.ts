import { compileDatePattern, isBlank, javaTrim, parseDouble, parseLong, shortestFloat } from '@headrace/java-compat';
import { DataLossError, describeError } from '@headrace/sdk';
import { excerpt, MalformedRecordError } from '../errors.ts';
import { typeOfText, typeOfValue } from '../schema/inference.ts';
import type { Schema } from '../schema/schema.ts';
import { byKind, isIntegerType, isNumberType, typeName, types, type DataType } from '../schema/types.ts';
import { Decimal, doubleHolds } from './decimal.ts';
import { Moment, NO_FORMATS, type MomentKind, type TimeFormats } from './moment.ts';
import { elementOf, isFraction, valueText } from './text.ts';
import { integerValue, isArrayValue, isMapValue, RecordValue, type Value } from './value.ts';

type Present = NonNullable<Value>;
/** Undefined where a value cannot be of the type. */
type Attempt = Value | undefined;

const INTEGER_BITS: Partial<Record<DataType['kind'], number>> = { byte: 8, short: 16, int: 32, long: 64 };
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** A larger count of milliseconds would be past the year 10000, so NiFi takes it for microseconds. */
const LAST_MILLIS = 253_402_300_800_000;

const SMALL_INTEGER = /^(?:0|-?[1-9]\d{0,8})$/;

const holdsInts = ({ kind }: DataType): boolean => kind === 'int' || kind === 'long';

let standard: TimeFormats | undefined;

/** What NiFi parses dates with where nobody has set a format: `yyyy-MM-dd`, `HH:mm:ss` and both. */
export function standardFormats(): TimeFormats {
  return (standard ??= {
    date: compileDatePattern('yyyy-MM-dd'),
    time: compileDatePattern('HH:mm:ss'),
    timestamp: compileDatePattern('yyyy-MM-dd HH:mm:ss'),
  });
}

/**
 * Converts a value by NiFi's rules. What a declared type asks for is done: a fraction is cut off for an integer, and
 * rounded for a float. Where NiFi would wrap a number around or shorten text, it throws a `DataLossError`; for any
 * other misfit, a `MalformedRecordError`. `from` tells 1.0 from 1.
 */
export function coerce(value: Value, to: DataType, formats = NO_FORMATS, from: DataType = types.any): Value {
  if (value === null) return null;
  const result = attempt(value, to, formats, from);
  if (result !== undefined) return result;
  const shown = value instanceof Uint8Array ? 'Binary data' : excerpt(valueText(value, from));
  const hint =
    to.kind === 'date' || to.kind === 'time' || to.kind === 'timestamp' ? `. Check the ${to.kind} format` : '';
  throw new MalformedRecordError(`${shown} is not a value of type ${typeName(to)}${hint}.`);
}

/** Says where a conversion failed. A loss of data stays one. */
export function failedAt(place: string, cause: unknown, advice = ''): MalformedRecordError {
  return new MalformedRecordError(`${place}: ${describeError(cause)}${advice}`, { cause });
}

/** Whether `coerce` would succeed. */
export function canCoerce(value: Value, to: DataType, formats = NO_FORMATS): boolean {
  try {
    return value === null || attempt(value, to, formats, types.any) !== undefined;
  } catch {
    return false;
  }
}

/** The option of a choice that suits a value best; any other type is its own answer. Undefined if none suits. */
export function optionFor(value: Present, type: DataType, formats = NO_FORMATS): DataType | undefined {
  if (type.kind !== 'choice') return type;
  const { options } = type;
  if (typeof value === 'string') return optionForText(value, options, formats);
  if (value instanceof RecordValue) {
    const same = options.find((option) => option.kind === 'record' && option.schema.equals(value.schema));
    if (same) return same;
  }
  const candidates = options.filter((option) => suits(value, option) && canCoerce(value, option, formats));
  if (candidates.length < 2) return candidates[0];
  const own = typeOfValue(value);
  const isWider = (option: DataType): boolean => isNumberType(own) && isNumberType(option) && byKind(option, own) > 0;
  return (
    candidates.find((option) => option.kind === own.kind && covers(option, value)) ??
    candidates.find(isWider) ??
    candidates.find((option) => option.kind !== 'string') ??
    candidates[0]
  );
}

/** Leaves out the conversions that only a declared type may ask for. */
function suits(value: Present, option: DataType): boolean {
  if (!isIntegerType(option)) return option.kind !== 'string' || !(value instanceof RecordValue);
  if (value instanceof Decimal) return value.compare(value.withScale(0)) === 0;
  return typeof value !== 'number' || Number.isInteger(value);
}

function covers(option: DataType, value: Present): boolean {
  if (option.kind !== 'record' || !(value instanceof RecordValue)) return true;
  return value.entries().every(([name]) => option.schema.indexOf(name) >= 0);
}

function optionForText(text: string, options: readonly DataType[], formats: TimeFormats): DataType | undefined {
  const looks = typeOfText(text, formats) ?? types.string;
  const hasString = options.some(({ kind }) => kind === 'string');
  return options.toSorted(byKind).find((option) => {
    if (hasString && option.kind !== 'string' && !keepsText(text, looks, option)) return false;
    return (text !== '' || option.kind === 'string') && canCoerce(text, option, formats);
  });
}

/** Whether text that could stay a string means the same as this other type. `007` does not, as a number. */
function keepsText(text: string, looks: DataType, option: DataType): boolean {
  if (option.kind === 'char') return text.length === 1;
  if (!isNumberType(option)) return option.kind === looks.kind || option.kind === 'enum' || option.kind === 'uuid';
  if (!isNumberType(looks)) return false;
  if (option.kind === 'float') return shortestFloat(Number(text)) === Number(text) && doubleHolds(text);
  return option.kind !== 'double' || doubleHolds(text);
}

function attempt(value: Present, to: DataType, formats: TimeFormats, from: DataType): Attempt {
  if (typeof value === 'string' && isNumberType(to) && isBlank(value)) return null;
  switch (to.kind) {
    case 'any':
      return value;
    case 'string':
      return valueText(value, from, NO_FORMATS);
    case 'boolean':
      if (typeof value !== 'string') return typeof value === 'boolean' ? value : undefined;
      return /^(?:true|false)$/i.test(value) ? value.length === 4 : undefined;
    case 'byte':
    case 'short':
    case 'int':
    case 'long':
    case 'bigint':
      return toInteger(value, to);
    case 'float':
    case 'double':
      return toFloating(value, to);
    case 'decimal':
      if (typeof value === 'string') return Decimal.parse(value);
      if (typeof value === 'number' && isFraction(value, from)) return Decimal.parse(valueText(value, from));
      return typeof value === 'number' || typeof value === 'bigint' || value instanceof Decimal
        ? Decimal.from(value)
        : undefined;
    case 'date':
    case 'time':
    case 'timestamp':
      return toMoment(value, to.kind, formats);
    case 'char':
      if (typeof value !== 'string' || value === '') return undefined;
      if (value.length > 1) throw new DataLossError(`${excerpt(value)} is more than the one character of a char.`);
      return value;
    case 'enum':
      return typeof value === 'string' && to.symbols.includes(value) ? value : undefined;
    case 'uuid':
      return toUuid(value);
    case 'bytes':
      if (typeof value === 'string') return Buffer.from(value);
      if (isArrayValue(value)) return Buffer.from(value.map((item) => coerce(item, types.byte) as number));
      return value instanceof Uint8Array ? value : undefined;
    case 'array': {
      const items = value instanceof Uint8Array ? [...new Int8Array(value)] : value;
      const element = elementOf(from, 'array');
      return isArrayValue(items) ? items.map((item) => coerce(item, to.element, formats, element)) : undefined;
    }
    case 'map': {
      if (!(value instanceof RecordValue) && !isMapValue(value)) return undefined;
      const convert = (name: string, item: Value): Value =>
        coerce(item, to.element, formats, memberType(value, name, from));
      return new Map([...value.entries()].map(([name, item]) => [name, convert(name, item)]));
    }
    case 'record':
      if (value instanceof RecordValue && value.schema.equals(to.schema)) return value;
      return value instanceof RecordValue || isMapValue(value) ? toRecord(value, to.schema, formats, from) : undefined;
    case 'choice': {
      // UpdateRecord makes text of every number that it computes.
      if (typeof value === 'string' && SMALL_INTEGER.test(value) && to.options.some(holdsInts)) return Number(value);
      const option = optionFor(value, to, formats);
      return option && attempt(value, option, formats, from);
    }
  }
}

function toInteger(value: Present, to: DataType): Attempt {
  let whole: number | bigint | undefined;
  if (typeof value === 'string') whole = parseLong(value) ?? (/^[+-]?\d+$/.test(value) ? BigInt(value) : undefined);
  else if (typeof value === 'bigint') whole = value;
  else if (typeof value === 'number' && Number.isSafeInteger(Math.trunc(value))) whole = Math.trunc(value) + 0;
  else if (value instanceof Decimal || (typeof value === 'number' && Number.isFinite(value))) {
    whole = integerValue(Decimal.from(value).withScale(0, 'down').unscaled);
  } else if (value instanceof Moment && to.kind === 'long') whole = value.epochMillis;
  if (whole === undefined) return undefined;
  const bits = INTEGER_BITS[to.kind];
  if (bits === undefined || (whole >= -(2 ** (bits - 1)) && whole < 2 ** (bits - 1))) return whole;
  // NiFi refuses text and ints that are out of range, and wraps the rest around.
  if (typeof value === 'string' || to.kind === 'int') return undefined;
  throw new DataLossError(`${whole} is too large for type ${to.kind}. Declare a wider type.`);
}

function toFloating(value: Present, to: DataType): Attempt {
  let number: number | undefined;
  if (typeof value === 'string') number = parseDouble(value);
  else if (typeof value === 'number' || typeof value === 'bigint') number = Number(value);
  else if (value instanceof Decimal) number = value.toNumber();
  if (number === undefined) return undefined;
  const result = to.kind === 'float' ? shortestFloat(number) : number;
  if (Math.abs(result) === Infinity && !valueText(value).includes('Infinity')) {
    throw new DataLossError(`${excerpt(valueText(value))} is too large for type ${to.kind}. Declare a decimal.`);
  }
  return result;
}

function toMoment(value: Present, kind: MomentKind, formats: TimeFormats): Attempt {
  if (value instanceof Moment) return value.as(kind);
  if (typeof value === 'string') {
    const text = javaTrim(value);
    if (text === '') return null;
    const pattern = formats[kind];
    const parsed = Moment.parse(kind, text, pattern);
    if (parsed) return parsed;
    if (pattern?.parseFields(text) && !pattern.isValid(text))
      throw new DataLossError(`${excerpt(text)} is a day that does not exist.`);
    if (pattern && kind !== 'timestamp') return undefined;
    const count = kind === 'timestamp' && text.includes('.') ? Decimal.parse(text) : parseLong(text);
    return count === undefined ? undefined : toMoment(count, kind, formats);
  }
  if (typeof value === 'number' && Number.isSafeInteger(value) && value <= LAST_MILLIS) {
    return new Moment('timestamp', value).as(kind);
  }
  if (typeof value !== 'bigint' && !(value instanceof Decimal) && !Number.isFinite(value)) return undefined;
  const count = Decimal.from(value as number | bigint | Decimal);
  // A fraction counts seconds, unless that would be past the year 10000.
  const isWhole = typeof value === 'bigint' || Number.isSafeInteger(value);
  const unitDigits = isWhole ? 3 : kind !== 'timestamp' || count.toNumber() > LAST_MILLIS / 1000 ? 6 : 9;
  const nanos = count.withScale(unitDigits).unscaled;
  const rest = ((nanos % 1_000_000n) + 1_000_000n) % 1_000_000n;
  const millis = Number((nanos - rest) / 1_000_000n);
  return Number.isSafeInteger(millis) ? new Moment('timestamp', millis, Number(rest)).as(kind) : undefined;
}

function toUuid(value: Present): Attempt {
  if (typeof value === 'string') return UUID.test(javaTrim(value)) ? javaTrim(value).toLowerCase() : undefined;
  if (!(value instanceof Uint8Array) || value.length !== 16) return undefined;
  return Buffer.from(value)
    .toString('hex')
    .replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

function memberType(value: RecordValue | ReadonlyMap<string, Value>, name: string, from: DataType): DataType {
  return value instanceof RecordValue ? (value.schema.field(name)?.type ?? types.any) : elementOf(from, 'map');
}

function toRecord(
  value: RecordValue | ReadonlyMap<string, Value>,
  schema: Schema,
  formats: TimeFormats,
  from: DataType,
): RecordValue {
  const values = Array.from<Value | undefined>({ length: schema.fields.length });
  let extras: Map<string, Value> | undefined;
  for (const [name, item] of value.entries()) {
    const source = value instanceof RecordValue ? value.schema.field(name) : undefined;
    const index = source ? schema.match(source) : schema.indexOf(name);
    try {
      if (index < 0) (extras ??= new Map()).set(name, item);
      else values[index] = coerce(item, schema.fields[index]!.type, formats, memberType(value, name, from));
    } catch (cause) {
      throw failedAt(`Field "${name}"`, cause);
    }
  }
  return new RecordValue(schema, values, extras);
}
