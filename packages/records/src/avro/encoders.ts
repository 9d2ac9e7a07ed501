import { MalformedRecordError } from '../errors.ts';
import { nullBranch, withoutNull, type AvroType } from '../schema/avro-type.ts';
import { typeName } from '../schema/types.ts';
import { coerce, failedAt, optionFor } from '../values/coerce.ts';
import type { Decimal } from '../values/decimal.ts';
import type { Moment } from '../values/moment.ts';
import type { RecordValue, Value } from '../values/value.ts';
import type { AvroOutput } from './output.ts';
import { integerToBytes, momentToCount, unitsPerMilli, unscaledValue } from './representations.ts';

/** The value is null, or of the record type that goes with the Avro type. */
export type Encode = (value: Value, out: AvroOutput) => void;
type EncodePresent = (value: never, out: AvroOutput) => void;

/** `mayRound` is for a schema that somebody declared, and so asked for its precision. */
export function encoderOf(avro: AvroType, mayRound: boolean): Encode {
  if (avro.wire === 'null') return writeNull;
  const encode = compile(avro, mayRound);
  const nullIndex = nullBranch(avro);
  return (value, out) => {
    if (value !== null) encode(value as never, out);
    else if (nullIndex >= 0) out.long(nullIndex);
    else throw new MalformedRecordError('There is no value, and the schema does not allow null.');
  };
}

function writeNull(value: Value): void {
  if (value !== null) throw new MalformedRecordError('There is a value, and the schema allows only null.');
}

function compile(avro: AvroType, mayRound: boolean): EncodePresent {
  const { type } = avro;
  switch (avro.wire) {
    case 'null':
      return writeNull;
    case 'boolean':
      return (value: boolean, out) => out.byte(value ? 1 : 0);
    case 'int':
    case 'long': {
      if (type.kind === avro.wire) return (value: number | bigint, out) => out.long(value);
      const perMilli = unitsPerMilli(type);
      return (value: Moment, out) => out.long(momentToCount(value, perMilli, mayRound));
    }
    case 'float':
      return (value: number, out) => out.float(value);
    case 'double':
      return (value: number, out) => out.double(value);
    case 'string':
      return (value: string, out) => out.string(value);
    case 'bytes':
    case 'fixed': {
      const size = avro.wire === 'fixed' ? avro.size : undefined;
      return (value: Decimal & Uint8Array, out) => {
        const bytes =
          type.kind === 'decimal'
            ? integerToBytes(unscaledValue(value, type.precision, type.scale, mayRound), size)
            : value;
        if (size === undefined) out.sized(bytes);
        else if (bytes.length === size) out.fixed(bytes);
        else throw new MalformedRecordError(`There are ${bytes.length} bytes for a fixed type of ${size}.`);
      };
    }
    case 'enum':
      return (value: string, out) => out.long(avro.symbols.indexOf(value));
    case 'array': {
      const item = encoderOf(avro.element, mayRound);
      return (items: readonly Value[], out) => {
        const start = out.at;
        for (const each of items) item(each, out);
        out.endItems(start, items.length);
      };
    }
    case 'map': {
      const item = encoderOf(avro.element, mayRound);
      return (items: ReadonlyMap<string, Value>, out) => {
        const start = out.at;
        for (const [key, each] of items) {
          out.string(key);
          item(each, out);
        }
        out.endItems(start, items.size);
      };
    }
    case 'record': {
      // Compiled on first use, as a record may contain itself.
      let members: Encode[] | undefined;
      return (record: RecordValue, out) => {
        members ??= avro.members.map((member) => encoderOf(member, mayRound));
        let index = 0;
        try {
          for (; index < members.length; index++) members[index]!(record.at(index), out);
        } catch (cause) {
          throw failedAt(`Field "${avro.schema.fields[index]!.name}"`, cause);
        }
      };
    }
    case 'union': {
      const branches = avro.branches.map((branch) => compile(branch, mayRound));
      const only = avro.branches.indexOf(withoutNull(avro));
      return (value: NonNullable<Value>, out) => {
        const index = only < 0 ? branchFor(value, avro, avro.branches) : only;
        out.long(index);
        branches[index]!((only < 0 ? coerce(value, avro.branches[index]!.type) : value) as never, out);
      };
    }
  }
}

/** Text stays text, even if it looks like a number that the union could hold. */
export function branchFor(value: NonNullable<Value>, union: AvroType, branches: readonly AvroType[]): number {
  let index = typeof value === 'string' ? branches.findIndex(({ wire }) => wire === 'string') : -1;
  if (index < 0) {
    const option = optionFor(value, union.type);
    const misfits = (branch: AvroType): boolean =>
      branch.wire === 'null' ||
      (branch.wire === 'fixed' && value instanceof Uint8Array && value.length !== branch.size);
    index = branches.findIndex((branch) => branch.type === option && !misfits(branch));
  }
  if (index < 0) throw new MalformedRecordError(`The value is not of type ${typeName(union.type)}.`);
  return index;
}
