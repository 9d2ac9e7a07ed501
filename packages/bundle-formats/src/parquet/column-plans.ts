import {
  coerce,
  failedAt,
  MalformedRecordError,
  type Decimal,
  type Moment,
  type RecordValue,
  type Value,
} from '@headrace/records';
import {
  branchFor,
  momentToCount,
  nullBranch,
  unitsPerMilli,
  unscaledValue,
  withoutNull,
  type AvroType,
} from '@headrace/records/avro';
import { UnsupportedError } from '@headrace/sdk';
import type { SchemaElement } from 'hyparquet';

/** How one field is stored: its part of the file's schema, depth first, and its values as the library takes them. */
export interface ColumnPlan {
  readonly elements: readonly SchemaElement[];
  readonly store: (value: Value) => unknown;
}

interface Shape {
  readonly element: Omit<SchemaElement, 'name'>;
  readonly below?: readonly SchemaElement[];
  readonly store: (value: never) => unknown;
}

const MAX_DEPTH = 50;

const same = (value: Value): Value => value;
const TEXT: Shape = {
  element: { type: 'BYTE_ARRAY', converted_type: 'UTF8', logical_type: { type: 'STRING' } },
  store: same,
};

/** Lays out an Avro type as Parquet's Avro binding does, which NiFi uses. */
export class ColumnPlanner {
  private readonly mayRound: boolean;
  private depth = 0;

  constructor(mayRound: boolean) {
    this.mayRound = mayRound;
  }

  plan(name: string, avro: AvroType, isOptional = avro.wire === 'null' || nullBranch(avro) >= 0): ColumnPlan {
    if (++this.depth > MAX_DEPTH) throw new UnsupportedError('Parquet cannot hold a record that contains itself.');
    const { element, below = [], store } = this.shape(withoutNull(avro));
    this.depth--;
    return {
      elements: [{ ...element, name, repetition_type: isOptional ? 'OPTIONAL' : 'REQUIRED' }, ...below],
      store(value) {
        try {
          if (value === null && !isOptional)
            throw new MalformedRecordError('There is no value, and the schema does not allow null.');
          return value === null ? null : store(value as never);
        } catch (cause) {
          throw failedAt(`Field "${name}"`, cause);
        }
      },
    };
  }

  private shape(avro: AvroType): Shape {
    switch (avro.wire) {
      case 'array': {
        const item = this.plan('element', avro.element);
        return {
          element: { converted_type: 'LIST', num_children: 1 },
          below: [{ name: 'list', repetition_type: 'REPEATED', num_children: 1 }, ...item.elements],
          store: (items: readonly Value[]) => items.map(item.store),
        };
      }
      case 'map': {
        const value = this.plan('value', avro.element);
        const key: SchemaElement = { ...TEXT.element, name: 'key', repetition_type: 'REQUIRED' };
        return {
          element: { converted_type: 'MAP', num_children: 1 },
          below: [{ name: 'key_value', repetition_type: 'REPEATED', num_children: 2 }, key, ...value.elements],
          store: (entries: ReadonlyMap<string, Value>) =>
            new Map([...entries].map(([name, each]) => [name, value.store(each)])),
        };
      }
      case 'record': {
        const plans = avro.members.map((member, index) => this.plan(avro.schema.fields[index]!.name, member));
        return group(plans, (record: RecordValue, index) => record.at(index));
      }
      case 'union': {
        const branches = avro.branches.filter(({ wire }) => wire !== 'null');
        const plans = branches.map((branch, index) => this.plan(`member${index}`, branch, true));
        return group(plans, (value: NonNullable<Value>, index) =>
          branchFor(value, avro, branches) === index ? coerce(value, branches[index]!.type) : null,
        );
      }
      default:
        return this.leaf(avro);
    }
  }

  private leaf({ type }: AvroType): Shape {
    const count = (moment: Moment): number | bigint => momentToCount(moment, unitsPerMilli(type), this.mayRound);
    switch (type.kind) {
      case 'boolean':
        return { element: { type: 'BOOLEAN' }, store: same };
      case 'int':
        return { element: { type: 'INT32' }, store: same };
      case 'long':
        return { element: { type: 'INT64' }, store: BigInt };
      case 'float':
        return { element: { type: 'FLOAT' }, store: Math.fround };
      case 'double':
        return { element: { type: 'DOUBLE' }, store: same };
      case 'bytes':
        return { element: { type: 'BYTE_ARRAY' }, store: same };
      case 'date':
        return { element: { type: 'INT32', converted_type: 'DATE' }, store: count };
      case 'time':
      case 'timestamp': {
        const name = `${type.kind === 'time' ? 'TIME' : 'TIMESTAMP'}_${type.micros ? 'MICROS' : 'MILLIS'}` as const;
        if (name === 'TIME_MILLIS') return { element: { type: 'INT32', converted_type: name }, store: count };
        return { element: { type: 'INT64', converted_type: name }, store: (moment: Moment) => BigInt(count(moment)) };
      }
      case 'decimal': {
        const { precision, scale } = type;
        const size = Math.ceil((precision * Math.log2(10) + 1) / 8);
        return {
          element: { type: 'FIXED_LEN_BYTE_ARRAY', type_length: size, converted_type: 'DECIMAL', precision, scale },
          store: (value: Decimal) => unscaledValue(value, precision, scale, this.mayRound),
        };
      }
      default:
        return TEXT;
    }
  }
}

function group(plans: readonly ColumnPlan[], memberOf: (value: never, index: number) => Value): Shape {
  if (plans.length === 0) throw new UnsupportedError('Parquet cannot hold a record without fields.');
  return {
    element: { num_children: plans.length },
    below: plans.flatMap(({ elements }) => elements),
    store: (value) =>
      Object.fromEntries(plans.map(({ elements, store }, index) => [elements[0]!.name, store(memberOf(value, index))])),
  };
}
