import type { Faker } from '@faker-js/faker';
import {
  coerce,
  Decimal,
  field,
  integerValue,
  Moment,
  RecordValue,
  Schema,
  types,
  type DataType,
  type Value,
} from '@headrace/records';

/** Makes random values of one type. */
export interface Maker {
  readonly type: DataType;
  make(faker: Faker): Value;
}

/** Whether fields may be null, and the percentage of those that are. */
export interface Nulls {
  readonly nullable: boolean;
  readonly percent: number;
}

/** A schema that contains itself ends here. */
const MAX_DEPTH = 8;
const MAP_KEYS = ['key1', 'key2', 'key3', 'key4'];

export const text = (make: (faker: Faker) => string): Maker => ({ type: types.string, make });

export const whole = (min: number, max: number, type = types.int): Maker => ({
  type,
  make: (faker) => faker.number.int({ min, max }),
});

export const fraction = (min: number, max: number, type = types.double): Maker => ({
  type,
  make: (faker) => coerce(faker.number.float({ min, max, fractionDigits: 2 }), type),
});

export const moment = (
  kind: 'date' | 'time' | 'timestamp',
  make = (faker: Faker): Date => faker.date.past(),
): Maker => ({
  type: types[kind],
  make: (faker) => new Moment('timestamp', make(faker).getTime()).as(kind),
});

export const listOf = (element: Maker): Maker => ({
  type: types.array(element.type),
  make: (faker) => faker.helpers.multiple(() => element.make(faker), { count: { min: 1, max: 5 } }),
});

function recordMaker(schema: Schema, makers: readonly Maker[], percent: number): Maker {
  const isNull = (index: number, faker: Faker): boolean =>
    percent > 0 && schema.fields[index]!.nullable && faker.number.int(99) < percent;
  return {
    type: types.record(schema),
    make: (faker) =>
      new RecordValue(
        schema,
        makers.map((each, index) => (isNull(index, faker) ? null : each.make(faker))),
      ),
  };
}

export function recordOfMakers(makers: Iterable<readonly [string, Maker]>, { nullable, percent }: Nulls): Maker {
  const all = [...makers];
  const schema = new Schema(all.map(([name, { type }]) => field(name, type, { nullable })));
  return recordMaker(
    schema,
    all.map(([, maker]) => maker),
    percent,
  );
}

/** For any value of the type. */
export function makerFor(type: DataType, percent = 0, depth = 0): Maker {
  const inner = (of: DataType): Maker => makerFor(of, percent, depth + 1);
  const of = (make: Maker['make']): Maker => ({ type, make });
  switch (type.kind) {
    case 'boolean':
      return of((faker) => faker.datatype.boolean());
    case 'byte':
      return whole(-128, 127, type);
    case 'short':
      return whole(-32768, 32767, type);
    case 'int':
      return whole(-(2 ** 31), 2 ** 31 - 1, type);
    case 'long':
    case 'bigint':
      return of((faker) => integerValue(faker.number.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n })));
    case 'float':
    case 'double':
      return fraction(-1e5, 1e5, type);
    case 'decimal':
      return of((faker) => new Decimal(faker.number.bigInt(10n ** BigInt(type.precision) - 1n), type.scale));
    case 'date':
    case 'time':
    case 'timestamp':
      return moment(type.kind);
    case 'uuid':
      return of((faker) => faker.string.uuid());
    case 'char':
      return of((faker) => faker.string.alpha());
    case 'enum':
      return of((faker) => faker.helpers.arrayElement(type.symbols));
    case 'bytes':
      return of((faker) => Buffer.from(faker.string.alphanumeric(8)));
    case 'array':
      return depth > MAX_DEPTH ? of(() => []) : listOf(inner(type.element));
    case 'map': {
      const keys = depth > MAX_DEPTH ? [] : MAP_KEYS;
      const element = inner(type.element);
      return of((faker) => new Map(keys.map((key) => [key, element.make(faker)])));
    }
    case 'choice': {
      const options = type.options.map(inner);
      return of((faker) => faker.helpers.arrayElement(options).make(faker));
    }
    case 'record':
      if (depth > MAX_DEPTH + 1) return of(() => null);
      return recordMaker(
        type.schema,
        type.schema.fields.map((each) => inner(each.type)),
        percent,
      );
    default:
      return text((faker) => faker.lorem.words({ min: 1, max: 3 }));
  }
}
