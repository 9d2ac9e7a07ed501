import { toJs } from '../values/plain.ts';
import { perSchema, type Field, type Schema } from './schema.ts';
import { optionsOf, type DataType } from './types.ts';

type AvroType = string | AvroType[] | { readonly type: string; readonly [key: string]: unknown };

/** The Avro schema that a schema was read from, or else the one that NiFi makes for it. */
export const avroSchemaText: (schema: Schema) => string = perSchema(
  (schema) => schema.origin.avroText ?? JSON.stringify(new AvroSchemaBuilder().root(schema)),
);

/** A field's name as Avro allows it. The schema lists a name that had to change as an alias. */
export function avroName(name: string): string {
  return name === '' ? 'UNNAMED_FIELD' : name.replace(/^[^\p{L}_]|[^\p{L}\p{Nd}_]/gu, '_');
}

class AvroSchemaBuilder {
  /** The records that are being written, which a field may refer back to. */
  private readonly open = new Map<Schema, string>();
  private readonly names = new Set<string>();

  root(schema: Schema): AvroType {
    return {
      type: 'record',
      name: 'nifiRecord',
      namespace: 'org.apache.nifi',
      fields: this.fields(schema, 'nifiRecord', ''),
    };
  }

  private fields(schema: Schema, name: string, prefix: string): object[] {
    this.open.set(schema, name);
    const fields = schema.fields.map((each) => this.field(each, prefix));
    this.open.delete(schema);
    return fields;
  }

  private field({ name, type, nullable, aliases, defaultValue }: Field, prefix: string): object {
    const valid = avroName(name);
    const otherNames = valid === name ? aliases : [name, ...aliases];
    const plain = toJs(defaultValue);
    return {
      name: valid,
      type: this.union(type, nullable, valid, prefix),
      default: typeof plain === 'object' || typeof plain === 'bigint' ? undefined : plain,
      aliases: otherNames.length > 0 ? otherNames : undefined,
    };
  }

  private union(type: DataType, nullable: boolean | undefined, name: string, prefix: string): AvroType {
    const branches = new Map<unknown, AvroType>();
    for (const option of optionsOf(type)) {
      const avro = this.type(option, name, prefix);
      // A union may hold each unnamed type once.
      const key = typeof avro === 'string' ? avro : 'name' in avro ? avro.name : (avro as { type: string }).type;
      if (!branches.has(key)) branches.set(key, avro);
    }
    if (nullable) branches.set('null', 'null');
    return branches.size === 1 && type.kind !== 'choice' ? [...branches.values()][0]! : [...branches.values()];
  }

  private type(type: DataType, name: string, prefix: string): AvroType {
    switch (type.kind) {
      case 'byte':
      case 'short':
        return 'int';
      case 'bigint':
      case 'char':
      case 'any':
        return 'string';
      case 'decimal':
        return { type: 'bytes', logicalType: 'decimal', precision: type.precision, scale: type.scale };
      case 'date':
        return { type: 'int', logicalType: 'date' };
      case 'time':
        return type.micros ? { type: 'long', logicalType: 'time-micros' } : { type: 'int', logicalType: 'time-millis' };
      case 'timestamp':
        return { type: 'long', logicalType: type.micros ? 'timestamp-micros' : 'timestamp-millis' };
      case 'uuid':
        return { type: 'string', logicalType: 'uuid' };
      case 'enum':
        return { type: 'enum', name: this.unique(name), doc: '', symbols: type.symbols };
      case 'array':
        return { type: 'array', items: this.union(type.element, type.nullableElements, name, prefix) };
      case 'map':
        return { type: 'map', values: this.union(type.element, type.nullableElements, name, prefix) };
      case 'record': {
        const known = this.open.get(type.schema);
        if (known !== undefined) return known;
        const recordName = this.unique(`${prefix}${name}Type`);
        return { type: 'record', name: recordName, fields: this.fields(type.schema, recordName, `${prefix}${name}_`) };
      }
      default:
        return type.kind;
    }
  }

  private unique(name: string): string {
    let candidate = name;
    for (let count = 2; this.names.has(candidate); count++) candidate = `${name}${count}`;
    this.names.add(candidate);
    return candidate;
  }
}
