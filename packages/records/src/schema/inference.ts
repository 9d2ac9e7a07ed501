import { parseLong, shortestFloat } from '@headrace/java-compat';
import { Decimal, doubleHolds } from '../values/decimal.ts';
import { Moment, type TimeFormats } from '../values/moment.ts';
import { RecordValue, type Value } from '../values/value.ts';
import { mergeTypes } from './merge.ts';
import { byKind, isNumberType, types, type DataType } from './types.ts';

const FLOAT_INTEGERS = 2 ** 24;
/** Text with a leading zero or a plus sign is a code, not a number. */
const PLAIN_NUMBER = /^-?(?:0|[1-9]\d*|(?:0|[1-9]\d*)?(\.\d+))$/;
/** One such value makes the whole field text, so that `00501` and `10001` are of one type. */
const CODE = /^0\d+$/;
const BOOLEAN = /^(?:true|false)$/i;

/** Finds the type that NiFi would infer for one field's values, or a wider one where that would change a value. */
export class TypeInference {
  private others: DataType | undefined = undefined;
  private number: DataType | undefined = undefined;
  private needsDouble = false;
  private needsDecimal = false;
  private hasCodes = false;
  private wholeDigits = 1;
  private scale = 0;

  /** Undefined while nothing but nulls was seen; such a field is a string. */
  get type(): DataType | undefined {
    if (this.hasCodes) return types.string;
    let { number } = this;
    if (number?.kind === 'float' || number?.kind === 'double') {
      if (this.needsDecimal) number = types.decimal(this.wholeDigits + this.scale, this.scale);
      else if (this.needsDouble) number = types.double;
    }
    return number && this.others ? mergeTypes(number, this.others) : (number ?? this.others);
  }

  /** True once no further value can change the type. */
  get isSettled(): boolean {
    return this.hasCodes;
  }

  /** For anything but a number. */
  add(type: DataType): void {
    if (type !== this.others) this.others = this.others ? mergeTypes(this.others, type) : type;
  }

  /** A number as it was written, and the type that it has by itself: `int`, `long`, `bigint`, `float` or `double`. */
  addNumber(text: string, type: DataType): void {
    if (this.number === undefined || (type !== this.number && byKind(type, this.number) > 0)) this.number = type;
    const value = Number(text);
    if (type.kind !== 'float' && Math.abs(value) > FLOAT_INTEGERS) this.needsDouble = true;
    if (!doubleHolds(text)) this.needsDecimal = true;
    const point = text.indexOf('.');
    const exact = /e/i.test(text) ? Decimal.parse(text)! : undefined;
    const scale = exact?.scale ?? (point < 0 ? 0 : text.length - point - 1);
    const whole = exact ? exact.precision - scale : (point < 0 ? text.length : point) - (value < 0 ? 1 : 0);
    this.scale = Math.max(this.scale, scale);
    this.wholeDigits = Math.max(this.wholeDigits, whole);
  }

  /** For formats in which everything is text, such as CSV and XML. */
  addText(text: string, formats: TimeFormats): void {
    const type = typeOfText(text, formats);
    if (type === undefined) return;
    if (isNumberType(type)) this.addNumber(text, type);
    else if (type === types.string && CODE.test(text)) this.hasCodes = true;
    else this.add(type);
  }
}

/** What one piece of untyped text looks like. Undefined if it is empty. */
export function typeOfText(text: string, formats: TimeFormats): DataType | undefined {
  if (text === '') return undefined;
  const number = PLAIN_NUMBER.exec(text);
  if (number === null) return BOOLEAN.test(text) ? types.boolean : (temporalTypeOf(text, formats) ?? types.string);
  if (number[1] !== undefined) {
    const value = Number(text);
    const floatHolds = (value >= 0.001 && text.length <= 8) || shortestFloat(value) === value;
    return value > 0 && floatHolds ? types.float : types.double;
  }
  const value = parseLong(text);
  return value === undefined ? types.string : typeOfValue(value);
}

/** The temporal type whose format the text has, if any. */
export function temporalTypeOf(text: string, formats: TimeFormats): DataType | undefined {
  if (Moment.parse('timestamp', text, formats.timestamp)) return types.timestamp;
  if (Moment.parse('date', text, formats.date)) return types.date;
  return Moment.parse('time', text, formats.time) && types.time;
}

/** The narrowest type of a value. A whole `number` counts as an integer, and null as a string. */
export function typeOfValue(value: Value): DataType {
  if (value === null || typeof value === 'string') return types.string;
  if (typeof value === 'boolean') return types.boolean;
  if (typeof value === 'bigint') return BigInt.asIntN(64, value) === value ? types.long : types.bigint;
  if (typeof value === 'number') {
    if (!Number.isSafeInteger(value)) return types.double;
    return (value | 0) === value ? types.int : types.long;
  }
  if (value instanceof Decimal) {
    const scale = Math.max(value.scale, 0);
    return types.decimal(Math.max(value.precision - value.scale, 0) + scale, scale);
  }
  if (value instanceof Moment) return types[value.kind];
  if (value instanceof RecordValue) return types.record(value.schema);
  if (value instanceof Uint8Array) return types.bytes;
  return value instanceof Map
    ? types.map(typeOfValues([...value.values()]))
    : types.array(typeOfValues(value as Value[]));
}

/** One type for all of them. Nulls do not count. */
export function typeOfValues(values: readonly Value[]): DataType {
  let merged: DataType | undefined;
  for (const value of values) {
    if (value !== null) merged = merged ? mergeTypes(merged, typeOfValue(value)) : typeOfValue(value);
  }
  return merged ?? types.string;
}
