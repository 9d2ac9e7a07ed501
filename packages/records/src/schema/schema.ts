import { valueText } from '../values/text.ts';
import type { Value } from '../values/value.ts';
import { typeKey, type DataType } from './types.ts';

export interface Field {
  readonly name: string;
  readonly type: DataType;
  /** As in NiFi, only validation and binary formats enforce it. */
  readonly nullable: boolean;
  readonly aliases: readonly string[];
  /** Stands in for a null or missing value. Null if there is none. */
  readonly defaultValue: Value;
}

const NO_ALIASES: readonly string[] = [];

/** A nullable field with no alias and no default, unless `options` says otherwise. */
export function field(name: string, type: DataType, options?: Partial<Omit<Field, 'name' | 'type'>>): Field {
  return { name, type, nullable: true, aliases: NO_ALIASES, defaultValue: null, ...options };
}

/** How a registry knows a schema. */
export interface SchemaIdentifier {
  readonly name?: string | undefined;
  readonly version?: number | undefined;
  readonly branch?: string | undefined;
  readonly id?: number | undefined;
}

export interface SchemaOrigin {
  /** The name of the Avro record or XML element. */
  readonly name?: string | undefined;
  readonly namespace?: string | undefined;
  readonly identifier?: SchemaIdentifier | undefined;
  /** The Avro schema that it was read from. */
  readonly avroText?: string | undefined;
}

/**
 * The fields of a record, in order. It is immutable. Cache what you compile for a schema with `perSchema`, and reuse
 * the schemas that you derive, so that the caches of later steps hit.
 */
export class Schema {
  readonly fields: readonly Field[];
  readonly origin: SchemaOrigin;
  private indexes: Map<string, number> | undefined = undefined;
  private spelled: string | undefined = undefined;

  /** For a schema that contains itself, pass an empty array and fill it before first use. */
  constructor(fields: readonly Field[], origin: SchemaOrigin = {}) {
    this.fields = fields;
    this.origin = origin;
  }

  /** By name or else by alias; -1 if there is no such field. */
  indexOf(name: string): number {
    this.indexes ??= new Map([
      ...this.fields.flatMap(({ aliases }, index) => aliases.map((alias) => [alias, index] as const)),
      ...this.fields.map((each, index) => [each.name, index] as const),
    ]);
    return this.indexes.get(name) ?? -1;
  }

  /** The index of the field that answers to the name or an alias of another schema's field. */
  match({ name, aliases }: Field): number {
    let index = this.indexOf(name);
    for (const alias of aliases) if (index < 0) index = this.indexOf(alias);
    return index;
  }

  field(name: string): Field | undefined {
    return this.fields[this.indexOf(name)];
  }

  /** Text that is equal exactly for schemas with equal fields. */
  get key(): string {
    if (this.spelled === undefined) {
      // This is what a schema that contains itself sees.
      this.spelled = `^${this.origin.name}`;
      this.spelled = `{${this.fields.map(fieldKey).join()}}`;
    }
    return this.spelled;
  }

  equals(other: Schema): boolean {
    return this === other || this.key === other.key;
  }

  /** Other fields under the same name. It is no longer the registry's schema, so it has no identifier or text. */
  withFields(fields: readonly Field[]): Schema {
    return new Schema(fields, { name: this.origin.name, namespace: this.origin.namespace });
  }
}

function fieldKey({ name, type, nullable, aliases, defaultValue }: Field): string {
  return JSON.stringify([name, nullable, valueText(defaultValue), ...aliases]) + typeKey(type);
}

/** Remembers what `compile` gave for each schema, for as long as the schema lives. */
export function perSchema<T>(compile: (schema: Schema) => T): (schema: Schema) => T {
  const compiled = new WeakMap<Schema, T>();
  return (schema) => {
    let result = compiled.get(schema);
    if (result === undefined) compiled.set(schema, (result = compile(schema)));
    return result;
  };
}
