import {
  canCoerce,
  Decimal,
  elementOf,
  isArrayValue,
  isFraction,
  isIntegerType,
  isMapValue,
  isNumberType,
  Moment,
  RecordValue,
  sameType,
  standardFormats,
  types,
  type DataType,
  type Field,
  type RecordBatch,
  type Schema,
  type Value,
} from '@headrace/records';

export type FaultKind = 'missing' | 'unknown' | 'mistyped';

type Fault = readonly [kind: FaultKind, path: string];

export interface ValidationRules {
  readonly allowsExtras: boolean;
  /** A value must be of its field's type, where otherwise it is enough that it converts. */
  readonly strict: boolean;
}

const NONE: readonly Fault[] = [];
const NESTED_KINDS = new Set(['record', 'array', 'map', 'choice', 'any']);
const MOST_REPORTED = 1000;

const isRequired = ({ nullable, defaultValue }: Field): boolean => !nullable && defaultValue === null;

/** Checks records against a schema, and remembers what was wrong. */
export class Validator {
  /** The paths of the fields at fault. */
  readonly faults: Record<FaultKind, Set<string>> = { missing: new Set(), unknown: new Set(), mistyped: new Set() };
  private readonly schema: Schema;
  private readonly rules: ValidationRules;

  constructor(schema: Schema, rules: ValidationRules) {
    this.schema = schema;
    this.rules = rules;
  }

  /** For each record, 1 if it is invalid. */
  check(batch: RecordBatch): Uint8Array {
    const invalid = new Uint8Array(batch.length);
    const checkRows = (faultsOf: (row: number) => readonly Fault[]): void => {
      for (let row = 0; row < batch.length; row++) {
        for (const [kind, path] of faultsOf(row)) {
          invalid[row] = 1;
          if (this.faults[kind].size < MOST_REPORTED) this.faults[kind].add(path);
        }
      }
    };
    const aligned = batch.alignedTo(this.schema);
    for (const [index, field] of this.schema.fields.entries()) {
      const column = aligned.columns[index]!;
      const isTyped = sameType(column.type, field.type) && !NESTED_KINDS.has(field.type.kind);
      if (!isTyped || (isRequired(field) && column.firstNull() >= 0))
        checkRows((row) => this.inField(column.get(row), column.type, field, ''));
    }
    if (this.rules.allowsExtras) return invalid;
    for (const [index, { name }] of batch.schema.fields.entries()) {
      const faults = this.unknown([name], this.schema, '');
      if (faults.length > 0) checkRows((row) => (batch.columns[index]!.find(row) === undefined ? NONE : faults));
    }
    const { extras } = batch.provenance;
    if (extras) checkRows((row) => this.unknown([...(extras(row)?.keys() ?? [])], this.schema, ''));
    return invalid;
  }

  private unknown(names: readonly string[], schema: Schema, prefix: string): readonly Fault[] {
    return names.filter((name) => schema.indexOf(name) < 0).map((name) => ['unknown', `${prefix}/${name}`]);
  }

  private inField(value: Value, from: DataType, field: Field, prefix: string): readonly Fault[] {
    if (value === null) return isRequired(field) ? [['missing', `${prefix}/${field.name}`]] : NONE;
    if (typeof value !== 'object' && this.fits(value, from, field.type)) return NONE;
    return this.inValue(value, from, field.type, `${prefix}/${field.name}`);
  }

  private inValue(value: NonNullable<Value>, from: DataType, type: DataType, path: string): readonly Fault[] {
    if (type.kind === 'choice') {
      const attempts = type.options.map((option) => this.inValue(value, from, option, path));
      return attempts.some((faults) => faults.length === 0) ? NONE : attempts.at(-1)!;
    }
    if (type.kind === 'record' && value instanceof RecordValue && value.schema === type.schema && !value.extras) {
      let faults = NONE;
      for (const [index, field] of type.schema.fields.entries()) {
        const found = this.inField(value.values[index] ?? null, types.any, field, path);
        if (found.length > 0) faults = [...faults, ...found];
      }
      return faults;
    }
    const members = value instanceof RecordValue ? new Map(value.entries()) : isMapValue(value) ? value : undefined;
    if (type.kind === 'record' && members) {
      const faults = type.schema.fields.flatMap((field) => {
        const name = [field.name, ...field.aliases].find((each) => members.has(each)) ?? field.name;
        return this.inField(members.get(name) ?? null, types.any, field, path);
      });
      return this.rules.allowsExtras ? faults : [...faults, ...this.unknown([...members.keys()], type.schema, path)];
    }
    if (type.kind === 'array' || type.kind === 'map') {
      const items = type.kind === 'map' ? members && [...members.values()] : isArrayValue(value) && value;
      if (!items) return [['mistyped', path]];
      return items.flatMap((item): readonly Fault[] => {
        if (item !== null) return this.inValue(item, elementOf(from, type.kind), type.element, path);
        return type.nullableElements || !this.rules.strict ? NONE : [['mistyped', path]];
      });
    }
    return this.fits(value, from, type) ? NONE : [['mistyped', path]];
  }

  private fits(value: NonNullable<Value>, from: DataType, type: DataType): boolean {
    if (type.kind === 'choice') return type.options.some((option) => this.fits(value, from, option));
    if (type.kind === 'string') return this.rules.strict ? typeof value === 'string' : !(value instanceof RecordValue);
    if (this.rules.strict) return hasKind(value, from, type) && canCoerce(value, type);
    return !(value === '' && isNumberType(type)) && canCoerce(value, type, standardFormats());
  }
}

function hasKind(value: NonNullable<Value>, from: DataType, type: DataType): boolean {
  const isWhole = typeof value === 'bigint' || (typeof value === 'number' && !isFraction(value, from));
  if (isIntegerType(type)) return isWhole;
  if (isNumberType(type)) return isWhole || typeof value === 'number' || value instanceof Decimal;
  if (value instanceof Moment) return value.kind === type.kind;
  if (typeof value === 'string') return type.kind === 'enum' || type.kind === 'char' || type.kind === 'uuid';
  return type.kind === (typeof value === 'boolean' ? 'boolean' : 'bytes') || type.kind === 'any';
}
