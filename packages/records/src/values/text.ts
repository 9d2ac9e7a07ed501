import { doubleToString, utf8 } from '@headrace/java-compat';
import { isFloatingType, isIntegerType, optionsOf, types, type DataType } from '../schema/types.ts';
import { Moment, type TimeFormats } from './moment.ts';
import { isArrayValue, isMapValue, RecordValue, type Value } from './value.ts';

/**
 * A value as NiFi makes text of it: `1.0` for a double, `[1, 2]`, `{a=1}`, `MapRecord[{a=1}]`. With `formats`, dates
 * and times follow them or are epoch milliseconds; without, they are as JDBC prints them.
 */
export function valueText(value: Value, type: DataType = types.any, formats?: TimeFormats): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return isFraction(value, type) ? doubleToString(value) : String(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Moment) return formats ? value.format(formats[value.kind]) : value.toString();
  if (value instanceof Uint8Array) return utf8.decode(value);
  if (value instanceof RecordValue) {
    const { schema } = value;
    return value.original ?? `MapRecord[${pairsText(value.entries(), (name) => schema.field(name)?.type)}]`;
  }
  if (isMapValue(value)) return pairsText([...value], () => elementOf(type, 'map'));
  if (isArrayValue(value)) return `[${value.map((item) => valueText(item, elementOf(type, 'array'))).join(', ')}]`;
  return value.toString();
}

/** Whether a number of this type is written with a point. */
export function isFraction(value: number, type: DataType): boolean {
  if (!Number.isSafeInteger(value) || isFloatingType(type)) return true;
  return type.kind === 'choice' && type.options.some(isFloatingType) && !type.options.some(isIntegerType);
}

/** The type of the items, where `type` is or offers an array or a map. */
export function elementOf(type: DataType, kind: 'array' | 'map'): DataType {
  if (type.kind === kind) return type.element;
  for (const option of optionsOf(type)) if (option.kind === kind) return option.element;
  return types.any;
}

function pairsText(pairs: readonly [string, Value][], typeOf: (name: string) => DataType | undefined): string {
  return `{${pairs.map(([name, value]) => `${name}=${valueText(value, typeOf(name))}`).join(', ')}}`;
}
