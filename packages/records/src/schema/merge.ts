import { Schema, type Field } from './schema.ts';
import { byKind, isIntegerType, isNumberType, optionsOf, sameType, types, type DataType } from './types.ts';

const INTEGER_DIGITS: Partial<Record<DataType['kind'], number>> = { byte: 3, short: 5, int: 10, long: 19 };

/** The fields of both, in order of appearance. It is `first` itself if `second` adds nothing. */
export function mergeSchemas(first: Schema, second: Schema): Schema {
  if (first.equals(second)) return first;
  const fields = [...first.fields];
  for (const other of second.fields) {
    const index = first.match(other);
    if (index < 0) fields.push(other);
    else fields[index] = mergeFields(fields[index]!, other);
  }
  const merged = first.withFields(fields);
  return merged.equals(first) ? first : merged;
}

function mergeFields(first: Field, second: Field): Field {
  return {
    name: first.name,
    type: mergeTypes(first.type, second.type),
    nullable: first.nullable || second.nullable,
    aliases: [...new Set([...first.aliases, ...second.aliases])],
    defaultValue: first.defaultValue ?? second.defaultValue,
  };
}

/** A type for the values of both: the wider one, a merged record or array, or else a choice. */
export function mergeTypes(first: DataType, second: DataType): DataType {
  if (sameType(first, second)) return first;
  const options = [...optionsOf(first)];
  for (const added of optionsOf(second)) {
    const joined = options.map((option) => join(option, added));
    const index = joined.findIndex((type) => type !== undefined);
    if (index < 0) options.push(added);
    else options[index] = joined[index]!;
  }
  return options.length === 1 ? options[0]! : types.choice(options.sort(byKind));
}

function join(first: DataType, second: DataType): DataType | undefined {
  if (sameType(first, second) || first.kind === 'any') return first;
  if (second.kind === 'any') return second;
  if (isNumberType(first) && isNumberType(second)) return widerNumber(first, second);
  const [narrow, wide] = [first, second].sort(byKind) as [DataType, DataType];
  if (wide.kind === 'string' && (narrow.kind === 'char' || narrow.kind === 'uuid')) return wide;
  if (first.kind === 'record' && second.kind === 'record')
    return types.record(mergeSchemas(first.schema, second.schema));
  if ((first.kind === 'array' || first.kind === 'map') && second.kind === first.kind) {
    const nullable = first.nullableElements || second.nullableElements;
    return types[first.kind](mergeTypes(first.element, second.element), nullable);
  }
  return undefined;
}

function widerNumber(first: DataType, second: DataType): DataType {
  const [narrow, wide] = [first, second].sort(byKind) as [DataType, DataType];
  if (wide.kind !== 'decimal') {
    // A float cannot hold every int, and a double holds whatever a float does.
    return wide.kind === 'float' && isIntegerType(narrow) ? types.double : wide;
  }
  const [whole, scale] =
    narrow.kind === 'decimal' ? [narrow.precision - narrow.scale, narrow.scale] : [INTEGER_DIGITS[narrow.kind] ?? 0, 0];
  const widest = Math.max(scale, wide.scale);
  return types.decimal(Math.max(whole, wide.precision - wide.scale) + widest, widest);
}
