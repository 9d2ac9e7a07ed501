import { parseDouble } from '@headrace/java-compat';
import {
  coerce,
  Decimal,
  isArrayValue,
  isFloatingType,
  isIntegerType,
  isNumberType,
  isNumeric,
  mergeTypes,
  Moment,
  sameType,
  typeName,
  types,
  valueText,
  type DataType,
  type MomentKind,
  type Numeric,
  type Value,
} from '@headrace/records';
import { notA } from '../errors.ts';
import type { CastTarget } from '../syntax/tree.ts';
import { compareNumbers, toNumber, widerNumber } from './numbers.ts';
import { momentText, toMoment } from './times.ts';

export type Conversion = (value: NonNullable<Value>) => Value;

/** Only the values can tell what they are. */
export const isDynamic = ({ kind }: DataType): boolean => kind === 'any' || kind === 'choice';

export const isTextType = ({ kind }: DataType): boolean => ['string', 'char', 'enum', 'uuid'].includes(kind);

export const isMomentType = ({ kind }: DataType): boolean => kind === 'date' || kind === 'time' || kind === 'timestamp';

/** The type in which values of both can stand in one column. */
export function commonType(left: DataType, right: DataType): DataType {
  if (sameType(left, right)) return left;
  if (isDynamic(left) || isDynamic(right)) return types.any;
  if (isNumberType(left) && isNumberType(right)) {
    const wider = widerNumber(left, right);
    return wider.kind === 'decimal' ? mergeTypes(left, right) : wider.kind === 'float' ? types.double : wider;
  }
  if (isMomentType(left) && isMomentType(right)) return types.timestamp;
  if (isTextType(left) || isTextType(right)) return [left, right].find(isMomentType) ?? types.string;
  return mergeTypes(left, right);
}

export function toText(value: NonNullable<Value>, from: DataType): string {
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  return value instanceof Moment
    ? momentText(value)
    : value instanceof Decimal
      ? value.toPlainString()
      : valueText(value, from);
}

function toBoolean(value: NonNullable<Value>): Value {
  if (typeof value === 'boolean') return value;
  if (isNumeric(value)) return compareNumbers(value, 0) !== 0;
  const word = typeof value === 'string' ? value.trim().toLowerCase() : undefined;
  if (word !== 'true' && word !== 'false' && word !== '') throw notA(value, 'TRUE or FALSE');
  return word === '' ? null : word === 'true';
}

function decimalConversion(to: Extract<DataType, { kind: 'decimal' }>): Conversion {
  return (value) => {
    const number = toNumber(value);
    if (number === null) return null;
    const scaled = Decimal.from(number).withScale(to.scale, 'down');
    if (scaled.precision > to.precision) throw notA(value, `within the range of ${typeName(to)}`);
    return scaled;
  };
}

function textConversion(from: DataType, { length = Infinity, padded, format }: CastTarget): Conversion {
  return (value) => {
    const text = format && value instanceof Moment ? value.format(format) : toText(value, from);
    const cut = text.length > length ? Array.from(text).slice(0, length).join('') : text;
    return padded ? cut.padEnd(length) : cut;
  };
}

function momentConversion(kind: MomentKind, { format }: CastTarget): Conversion {
  return (value) => {
    if (format === undefined || typeof value !== 'string') return toMoment(value, kind);
    const moment =
      Moment.parse(kind, value, format) ?? (kind === 'timestamp' ? Moment.parse('date', value, format) : undefined);
    if (moment === undefined) throw notA(value, `a ${kind} in the FORMAT of its CAST`);
    return moment.as(kind);
  };
}

export function conversion(from: DataType, target: CastTarget): Conversion {
  const to = target.type;
  // Unlike a number, text with a fraction is refused, as in Calcite.
  if (isIntegerType(to)) return (value) => coerce(typeof value === 'string' ? value.trim() : value, to);
  if (isFloatingType(to))
    return (value) => coerce((typeof value === 'string' ? parseDouble(value) : undefined) ?? toNumber(value), to);
  switch (to.kind) {
    case 'string':
      return textConversion(from, target);
    case 'boolean':
      return toBoolean;
    case 'decimal':
      return decimalConversion(to);
    case 'date':
    case 'time':
    case 'timestamp':
      return momentConversion(to.kind, target);
    case 'array': {
      const convert = conversion(from.kind === 'array' ? from.element : types.any, { type: to.element });
      return (value) =>
        isArrayValue(value) ? value.map((item) => (item === null ? item : convert(item))) : coerce(value, to);
    }
    default:
      return (value) => coerce(value, to, undefined, from);
  }
}

/** Makes values fit a `commonType`; undefined where they do already. */
export function widening(from: DataType, to: DataType): Conversion | undefined {
  if (sameType(from, to) || isDynamic(to) || isIntegerType(to)) return undefined;
  if (to.kind !== 'decimal') return conversion(from, { type: to });
  const zero = new Decimal(0n, to.scale);
  return (value) => Decimal.from(value as Numeric).plus(zero);
}
