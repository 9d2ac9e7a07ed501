import {
  getSlot,
  isJsonObject,
  jsonDouble,
  jsonInteger,
  JsonNumber,
  nameOf,
  slotOf,
  type JsonObject,
  type JsonValue,
} from '@headrace/expression/json';
import {
  coerce,
  Decimal,
  doubleHolds,
  elementOf,
  field,
  integerValue,
  isArrayValue,
  isFraction,
  isMapValue,
  mergeTypes,
  Moment,
  perSchema,
  RecordValue,
  Schema,
  typeOfValue,
  types,
  valueText,
  type DataType,
  type Value,
} from '@headrace/records';
import { isInt } from './functions/numbers.ts';

/** A value whose type JSON cannot tell, such as a timestamp. Jolt moves it about as a number, and it comes back whole. */
class Typed extends JsonNumber {
  readonly value: Value;
  readonly type: DataType;

  constructor(text: string, value: Value, type: DataType) {
    super(text);
    this.value = value;
    this.type = type;
  }

  override toString(): string {
    return valueText(this.value, this.type);
  }
}

const slotsOf = perSchema((schema) => schema.fields.map(({ name }) => slotOf(name)));

export function toJson(value: Value, type: DataType): JsonValue {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'bigint') return jsonInteger(value);
  if (typeof value === 'number') {
    if (type.kind === 'long') return isInt(value) ? new Typed(String(value), value, type) : value;
    if (!isFraction(value, type)) return value;
    return type.kind === 'float' && Number.isFinite(value)
      ? new Typed(valueText(value, type), value, type)
      : jsonDouble(value);
  }
  if (isArrayValue(value)) return value.map((item) => toJson(item, elementOf(type, 'array')));
  const object: JsonObject = {};
  if (value instanceof RecordValue) {
    const { fields } = value.schema;
    const slots = slotsOf(value.schema);
    for (let index = 0; index < slots.length; index++)
      object[slots[index]!] = toJson(value.at(index), fields[index]!.type);
  } else if (isMapValue(value)) {
    for (const [name, item] of value) object[slotOf(name)] = toJson(item, elementOf(type, 'map'));
  } else {
    const text = value instanceof Decimal ? value.toString() : String(value instanceof Moment ? value.epochMillis : 0);
    return new Typed(text, value, typeOfValue(value));
  }
  return object;
}

type Scalar = string | number | boolean | JsonNumber;

function scalarValue(json: Scalar): Value {
  if (typeof json !== 'object') return json;
  if (json instanceof Typed) return json.value;
  if (json.isInteger) return integerValue(BigInt(json.text));
  return doubleHolds(json.text) ? Number(json.text) : Decimal.parse(json.text)!;
}

function scalarType(json: Scalar): DataType {
  if (json instanceof Typed) return json.type;
  const value = scalarValue(json);
  if (typeof json !== 'object' || typeof value !== 'number') return typeOfValue(value);
  return json.isInteger ? types.long : types.double;
}

/** All that has been seen at one place of the transformed records, from which their schema follows. */
export class Shape {
  private scalar: DataType | undefined = undefined;
  private hasNull = false;
  private items: Shape | undefined = undefined;
  private members: Map<string, Shape> | undefined = undefined;
  private knownSchema: Schema | undefined = undefined;

  /** Returns whether the shape grew. */
  add(json: JsonValue): boolean {
    if (json === null) return !this.hasNull && (this.hasNull = true);
    if (isJsonObject(json)) return this.addObject(json);
    if (Array.isArray(json)) {
      let grew = this.items === undefined;
      this.items ??= new Shape();
      for (const item of json) grew = this.items.add(item) || grew;
      return grew;
    }
    const before = this.scalar;
    this.scalar = before ? mergeTypes(before, scalarType(json)) : scalarType(json);
    return this.scalar !== before;
  }

  /** Of the objects seen here. */
  get schema(): Schema {
    return (this.knownSchema ??= new Schema(
      Array.from(this.members ?? [], ([slot, { type }]) => field(nameOf(slot), type)),
    ));
  }

  /** The values of an object that was added, in the order of `schema`. */
  row(object: JsonObject): (Value | undefined)[] {
    const row = [];
    for (const [slot, member] of this.members!) {
      const json = getSlot(object, slot);
      row.push(json === undefined ? undefined : member.value(json));
    }
    return row;
  }

  get type(): DataType {
    const options = [
      this.scalar,
      this.members && types.record(this.schema),
      this.items && types.array(this.items.type, this.items.hasNull),
    ];
    return (
      options.reduce((merged, option) => (merged && option ? mergeTypes(merged, option) : (merged ?? option))) ??
      types.string
    );
  }

  private addObject(object: JsonObject): boolean {
    let grew = this.members === undefined;
    this.members ??= new Map();
    for (const slot in object) {
      let member = this.members.get(slot);
      grew ||= member === undefined;
      if (!member) this.members.set(slot, (member = new Shape()));
      grew = member.add(object[slot]!) || grew;
    }
    if (grew) this.knownSchema = undefined;
    return grew;
  }

  value(json: JsonValue): Value {
    if (json === null || typeof json === 'string' || typeof json === 'boolean') return json;
    if (isJsonObject(json)) return new RecordValue(this.schema, this.row(json));
    if (Array.isArray(json)) return json.map((item) => this.items!.value(item));
    const type = scalarType(json);
    return type === this.scalar ? scalarValue(json) : coerce(scalarValue(json), this.scalar!, undefined, type);
  }
}
