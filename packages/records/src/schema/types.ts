import type { Schema } from './schema.ts';

/** In the order in which a choice lists its options, and tries them for text. */
const TYPE_KINDS = [
  'boolean',
  'byte',
  'short',
  'int',
  'long',
  'bigint',
  'float',
  'double',
  'decimal',
  'timestamp',
  'date',
  'time',
  'uuid',
  'char',
  'enum',
  'string',
  'record',
  'choice',
  'bytes',
  'array',
  'map',
  'any',
] as const;

export type TypeKind = (typeof TYPE_KINDS)[number];

type SimpleKind = Exclude<TypeKind, 'decimal' | 'timestamp' | 'time' | 'enum' | 'record' | 'choice' | 'array' | 'map'>;

/**
 * NiFi's record types; `Value` says how each is held. `bytes` is its array of byte, and `any` is for values that no
 * schema describes. Compare types with `sameType`.
 */
export type DataType =
  | { readonly kind: SimpleKind }
  | { readonly kind: 'decimal'; readonly precision: number; readonly scale: number }
  /** `micros` asks formats that must choose a unit for microseconds. The values have nanoseconds either way. */
  | { readonly kind: 'timestamp' | 'time'; readonly micros?: boolean }
  | { readonly kind: 'enum'; readonly symbols: readonly string[] }
  | { readonly kind: 'record'; readonly schema: Schema }
  | { readonly kind: 'choice'; readonly options: readonly DataType[] }
  | { readonly kind: 'array' | 'map'; readonly element: DataType; readonly nullableElements?: boolean };

const simple = (kind: SimpleKind | 'timestamp' | 'time'): DataType => ({ kind }) as DataType;

export const types = {
  boolean: simple('boolean'),
  byte: simple('byte'),
  short: simple('short'),
  int: simple('int'),
  long: simple('long'),
  bigint: simple('bigint'),
  float: simple('float'),
  double: simple('double'),
  timestamp: simple('timestamp'),
  date: simple('date'),
  time: simple('time'),
  uuid: simple('uuid'),
  char: simple('char'),
  string: simple('string'),
  bytes: simple('bytes'),
  any: simple('any'),
  decimal: (precision: number, scale: number): DataType => ({ kind: 'decimal', precision, scale }),
  enum: (symbols: readonly string[]): DataType => ({ kind: 'enum', symbols }),
  record: (schema: Schema): DataType => ({ kind: 'record', schema }),
  choice: (options: readonly DataType[]): DataType => ({ kind: 'choice', options: options.flatMap(optionsOf) }),
  array: (element: DataType, nullableElements = false): DataType => ({ kind: 'array', element, nullableElements }),
  map: (element: DataType, nullableElements = false): DataType => ({ kind: 'map', element, nullableElements }),
} as const;

/** The options of a choice, or else the type itself. */
export const optionsOf = (type: DataType): readonly DataType[] => (type.kind === 'choice' ? type.options : [type]);

export const isIntegerType = ({ kind }: DataType): boolean =>
  kind === 'int' || kind === 'long' || kind === 'bigint' || kind === 'short' || kind === 'byte';

export const isFloatingType = ({ kind }: DataType): boolean => kind === 'double' || kind === 'float';

export const isNumberType = (type: DataType): boolean =>
  isIntegerType(type) || isFloatingType(type) || type.kind === 'decimal';

export const isContainerType = ({ kind }: DataType): boolean => kind === 'record' || kind === 'array' || kind === 'map';

export const byKind = (left: DataType, right: DataType): number =>
  TYPE_KINDS.indexOf(left.kind) - TYPE_KINDS.indexOf(right.kind);

/** For messages: `int`, `array<string>`, `choice<int, string>`. */
export function typeName(type: DataType): string {
  return spell(type, () => 'record');
}

/** Text that is equal exactly for equal types. */
export function typeKey(type: DataType): string {
  return spell(type, (schema) => schema.key);
}

export function sameType(left: DataType, right: DataType): boolean {
  return left === right || (left.kind === right.kind && typeKey(left) === typeKey(right));
}

function spell(type: DataType, spellRecord: (schema: Schema) => string): string {
  switch (type.kind) {
    case 'decimal':
      return `decimal(${type.precision}, ${type.scale})`;
    case 'enum':
      return `enum${JSON.stringify(type.symbols)}`;
    case 'record':
      return spellRecord(type.schema);
    case 'choice':
      return `choice<${type.options.map((option) => spell(option, spellRecord)).join(', ')}>`;
    case 'array':
    case 'map':
      return `${type.kind}<${spell(type.element, spellRecord)}>`;
    default:
      return type.kind;
  }
}
