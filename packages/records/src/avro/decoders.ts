import { shortestFloat } from '@headrace/java-compat';
import { MalformedRecordError } from '../errors.ts';
import type { AvroType } from '../schema/avro-type.ts';
import { RecordValue, type Value } from '../values/value.ts';
import type { AvroInput } from './input.ts';
import { decimalFromBytes, momentFromCount, unitsPerMilli } from './representations.ts';

export type Decode = (input: AvroInput) => Value;

const compiled = new WeakMap<AvroType, Decode>();

export function decoderOf(avro: AvroType): Decode {
  let decode = compiled.get(avro);
  if (decode === undefined) compiled.set(avro, (decode = compile(avro)));
  return decode;
}

/** Reads the index of a union's branch or an enum's symbol. */
export function chosen<T>(input: AvroInput, choices: readonly T[]): T {
  const index = input.int();
  const choice = choices[index];
  if (choice !== undefined) return choice;
  throw new MalformedRecordError(`A union or enum has no entry ${index}. The data is damaged, or has another schema.`);
}

function compile(avro: AvroType): Decode {
  const { type } = avro;
  switch (avro.wire) {
    case 'null':
      return () => null;
    case 'boolean':
      return (input) => input.bytes[input.at++] === 1;
    case 'int':
    case 'long': {
      const { kind } = type;
      if (kind === 'int') return (input) => input.int();
      if (kind !== 'date' && kind !== 'time' && kind !== 'timestamp') return (input) => input.long();
      const perMilli = unitsPerMilli(type);
      return (input) => momentFromCount(kind, input.long(), perMilli);
    }
    case 'float':
      return (input) => shortestFloat(input.view.getFloat32(input.skip(4), true));
    case 'double':
      return (input) => input.view.getFloat64(input.skip(8), true);
    case 'string':
      return (input) => input.string();
    case 'bytes':
    case 'fixed': {
      const size = avro.wire === 'fixed' ? avro.size : undefined;
      if (type.kind !== 'decimal') return (input) => input.slice(size ?? input.int());
      return (input) => decimalFromBytes(input.slice(size ?? input.int()), type.scale);
    }
    case 'enum':
      return (input) => chosen(input, avro.symbols);
    case 'union': {
      const branches = avro.branches.map(decoderOf);
      return (input) => chosen(input, branches)(input);
    }
    case 'array': {
      const item = decoderOf(avro.element);
      return (input) => {
        const items: Value[] = [];
        for (let count; (count = input.count()) > 0;) while (count-- > 0) items.push(item(input));
        return items;
      };
    }
    case 'map': {
      const item = decoderOf(avro.element);
      return (input) => {
        const items = new Map<string, Value>();
        for (let count; (count = input.count()) > 0;) while (count-- > 0) items.set(input.string(), item(input));
        return items;
      };
    }
    case 'record': {
      // Compiled on first use, as a record may contain itself.
      let members: Decode[] | undefined;
      return (input) => {
        const values: Value[] = [];
        for (const member of (members ??= avro.members.map(decoderOf))) values.push(member(input));
        return new RecordValue(avro.schema, values);
      };
    }
  }
}
