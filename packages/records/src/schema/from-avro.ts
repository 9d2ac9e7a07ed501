import { didYouMean } from '@headrace/sdk';
import { canCoerce, coerce } from '../values/coerce.ts';
import { Decimal } from '../values/decimal.ts';
import { Moment } from '../values/moment.ts';
import { fromJs } from '../values/plain.ts';
import type { Value } from '../values/value.ts';
import type { AvroLayout, AvroType } from './avro-type.ts';
import { field, Schema, type Field, type SchemaIdentifier } from './schema.ts';
import { TextCache } from './text-cache.ts';
import { types, type DataType } from './types.ts';

type Json = Readonly<Record<string, unknown>>;

const MAX_DEPTH = 100;
const AVRO_NAME = /^[\p{L}_][\p{L}\p{Nd}_]*$/u;

const PRIMITIVES = new Map<unknown, AvroType>([
  ['null', { wire: 'null', type: types.string }],
  ...(['boolean', 'int', 'long', 'float', 'double', 'bytes', 'string'] as const).map(
    (name) => [name, { wire: name, type: types[name] }] as const,
  ),
]);

/** By underlying and logical type. Avro has any other pair read as the underlying type. */
const LOGICAL_TYPES = new Map<string, DataType>([
  ['int date', types.date],
  ['int time-millis', types.time],
  ['long time-micros', { kind: 'time', micros: true }],
  ['long timestamp-millis', types.timestamp],
  ['long timestamp-micros', { kind: 'timestamp', micros: true }],
  ['string uuid', types.uuid],
]);

export interface AvroSchemaOptions {
  /** The record's name unless set. */
  readonly identifier?: SchemaIdentifier;
  /** Allows names that Avro does not, such as `unit-price`. */
  readonly anyNames?: boolean;
}

const recent = new TextCache<Schema>();

/** Reads the text of an Avro record schema. Without options, equal text gives the same object. */
export function parseAvroSchema(text: string, options?: AvroSchemaOptions): Schema {
  return options ? new AvroSchemaParser(text, options).schema() : recent.get(text, () => parseAvroSchema(text, {}));
}

const layouts = new TextCache<AvroLayout>();

/** How data of any Avro schema is encoded. Equal text gives the same object. */
export const parseAvroLayout = (text: string): AvroLayout =>
  layouts.get(text, () => new AvroSchemaParser(text, { anyNames: true }).layout());

const isObject = (json: unknown): json is Json => typeof json === 'object' && json !== null && !Array.isArray(json);

const isNullable = (json: unknown): boolean =>
  Array.isArray(json) ? json.some(isNullable) : json === 'null' || (isObject(json) && json.type === 'null');

function invalid(problem: string): never {
  throw new SyntaxError(`The Avro schema is not valid: ${problem}`);
}

class AvroSchemaParser {
  private readonly named = new Map<string, AvroType>();
  /** Defaults are converted last, when the records that they may be of are complete. */
  private readonly defaults: (() => void)[] = [];
  private readonly text: string;
  private readonly options: AvroSchemaOptions;

  constructor(text: string, options: AvroSchemaOptions) {
    this.text = text;
    this.options = options;
  }

  layout(): AvroLayout {
    let json: unknown;
    const withoutComments = this.text.replace(/("(?:[^"\\]|\\.)*")|\/\*[^]*?\*\/|\/\/.*/g, '$1');
    try {
      json = JSON.parse(withoutComments.trim());
    } catch (error) {
      invalid(`it is not JSON (${(error as Error).message}).`);
    }
    const root = this.type(json, undefined, 0);
    for (const convert of this.defaults) convert();
    const text = JSON.stringify(normalized(json));
    if (root.wire !== 'record') return { root, text, schema: undefined };
    const { fields, origin } = root.schema;
    const identifier = this.options.identifier ?? { name: origin.name };
    const avroText = this.options.identifier ? this.text : text;
    return { root, text, schema: new Schema(fields, { ...origin, identifier, avroText }) };
  }

  schema(): Schema {
    return this.layout().schema ?? invalid('its outermost type must be a record.');
  }

  private type(json: unknown, namespace: string | undefined, depth: number): AvroType {
    if (depth > MAX_DEPTH) invalid(`it nests more than ${MAX_DEPTH} types.`);
    if (typeof json === 'string') return this.reference(json, namespace);
    if (Array.isArray(json)) {
      const branches = json.map((each) => this.type(each, namespace, depth + 1));
      const options = branches.filter(({ wire }) => wire !== 'null').map(({ type }) => type);
      const type = options.length > 1 ? types.choice(options) : (options[0] ?? types.string);
      return { wire: 'union', type, branches };
    }
    if (!isObject(json) || typeof json.type !== 'string') invalid(`${JSON.stringify(json)} does not name a type.`);
    const { type, logicalType, precision, scale = 0, size, symbols } = json;
    const isDecimal = logicalType === 'decimal' && typeof precision === 'number' && typeof scale === 'number';
    const binary = isDecimal ? types.decimal(precision, scale) : types.bytes;
    switch (type) {
      case 'record':
      case 'error':
        return this.record(json, namespace, depth);
      case 'enum':
        if (!Array.isArray(symbols)) invalid(`the enum "${String(json.name)}" has no "symbols".`);
        return this.define(json, namespace, () => ({ wire: type, type: types.enum(symbols), symbols }));
      case 'fixed':
        if (!Number.isInteger(size) || Number(size) < 0) invalid(`the fixed "${String(json.name)}" has no "size".`);
        return this.define(json, namespace, () => ({ wire: type, type: binary, size: Number(size) }));
      case 'bytes':
        return { wire: type, type: binary };
      case 'array':
      case 'map': {
        const key = type === 'array' ? 'items' : 'values';
        if (json[key] === undefined) invalid(`a type "${type}" has no "${key}".`);
        const element = this.type(json[key], namespace, depth + 1);
        return { wire: type, type: types[type](element.type, isNullable(json[key])), element };
      }
      default: {
        const underlying = this.reference(type, namespace);
        const logical = LOGICAL_TYPES.get(`${type} ${String(logicalType)}`);
        return logical ? { ...underlying, type: logical } : underlying;
      }
    }
  }

  private reference(name: string, namespace: string | undefined): AvroType {
    const type = PRIMITIVES.get(name) ?? this.named.get(`${namespace}.${name}`) ?? this.named.get(name);
    const known = [...(PRIMITIVES.keys() as Iterable<string>), ...this.named.keys()];
    return type ?? invalid(`"${name}" is not a type.${didYouMean(name, known)}`);
  }

  private define(
    json: Json,
    outer: string | undefined,
    create: (name: string, namespace?: string) => AvroType,
  ): AvroType {
    if (typeof json.name !== 'string') invalid(`a type "${String(json.type)}" has no "name".`);
    const dot = json.name.lastIndexOf('.');
    const name = this.checked(json.name.slice(dot + 1));
    const namespace =
      (dot < 0 ? ((json.namespace as string | undefined) ?? outer) : json.name.slice(0, dot)) || undefined;
    const type = create(name, namespace);
    this.named.set(namespace ? `${namespace}.${name}` : name, type);
    return type;
  }

  private record(json: Json, outer: string | undefined, depth: number): AvroType {
    const fields: Field[] = [];
    const members: AvroType[] = [];
    let schema!: Schema;
    const type = this.define(json, outer, (name, namespace) => {
      schema = new Schema(fields, { name, namespace });
      return { wire: 'record', type: types.record(schema), schema, members };
    });
    if (!Array.isArray(json.fields)) invalid(`the record "${schema.origin.name}" has no "fields".`);
    for (const each of json.fields as unknown[]) {
      if (!isObject(each) || typeof each.name !== 'string' || each.type === undefined) {
        invalid(`the field ${JSON.stringify(each)} needs a "name" and a "type".`);
      }
      if (fields.some(({ name }) => name === each.name)) invalid(`there are two fields named "${each.name}".`);
      const aliases = Array.isArray(each.aliases) ? each.aliases.map(String) : [];
      const member = this.type(each.type, schema.origin.namespace, depth + 1);
      members.push(member);
      const declared = field(this.checked(each.name), member.type, { nullable: isNullable(each.type), aliases });
      const index = fields.push(declared) - 1;
      if (each.default === undefined || each.default === null) continue;
      this.defaults.push(() => (fields[index] = { ...declared, defaultValue: defaultOf(declared, each.default) }));
    }
    return type;
  }

  private checked(name: string): string {
    if (this.options.anyNames || AVRO_NAME.test(name)) return name;
    return invalid(`the name "${name}" must be letters, digits and "_", and not start with a digit.`);
  }
}

function defaultOf({ name, type }: Field, json: unknown): Value {
  if (typeof json === 'string' && type.kind === 'bytes') return Buffer.from(json, 'latin1');
  if (typeof json === 'number' && type.kind === 'date') return Moment.fromLocal('date', json * 86_400_000);
  if (typeof json === 'string' && type.kind === 'decimal' && Decimal.parse(json) === undefined) {
    const unscaled = BigInt(`0x0${Buffer.from(json, 'latin1').toString('hex')}`);
    return new Decimal(BigInt.asIntN(json.length * 8, unscaled), type.scale);
  }
  const value = fromJs(json);
  if (!canCoerce(value, type)) invalid(`the default of "${name}", ${JSON.stringify(json)}, is not of its type.`);
  return coerce(value, type);
}

const KEY_ORDER = ['namespace', 'doc', 'fields', 'symbols', 'size', 'items', 'values', 'default', 'order'];

/** With its keys in the order in which Avro prints them. */
function normalized(json: unknown, isField = false): unknown {
  if (Array.isArray(json)) return json.map((each) => normalized(each, isField));
  if (!isObject(json)) return json;
  if (Object.keys(json).length === 1) return json.type;
  const keys = new Set([...(isField ? ['name', 'type'] : ['type', 'name']), ...KEY_ORDER, ...Object.keys(json)]);
  const holdsTypes = (key: string): boolean => ['type', 'fields', 'items', 'values'].includes(key);
  return Object.fromEntries(
    [...keys].map((key) => [key, holdsTypes(key) ? normalized(json[key], key === 'fields') : json[key]]),
  );
}
