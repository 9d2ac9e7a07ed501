import { doubleToString, shortestFloat } from '@headrace/java-compat';
import { chosen, type AvroInput, type AvroType } from '@headrace/records/avro';

type Print = (input: AvroInput) => string;

const ESCAPED = /["\\\p{Cc}\u2000-\u20ff]/u;
const ALL_ESCAPED = new RegExp(ESCAPED, 'gu');

function escape(character: string): string {
  const short = JSON.stringify(character).slice(1, -1);
  return short.length === 2 ? short : `\\u${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
}

const quoted = (text: string): string => `"${ESCAPED.test(text) ? text.replace(ALL_ESCAPED, escape) : text}"`;

const fraction = (value: number): string => (Number.isFinite(value) ? doubleToString(value) : `"${value}"`);

const compiled = new WeakMap<AvroType, Print>();

/** Prints a datum as Avro's Java library does: as JSON, with no regard to logical types. */
export function printerOf(avro: AvroType): Print {
  let print = compiled.get(avro);
  if (print === undefined) compiled.set(avro, (print = compile(avro)));
  return print;
}

function listOf(item: Print, open: string, close: string): Print {
  return (input) => {
    let text = '';
    for (let count; (count = input.count()) > 0;) while (count-- > 0) text += text ? `, ${item(input)}` : item(input);
    return open + text + close;
  };
}

function compile(avro: AvroType): Print {
  switch (avro.wire) {
    case 'null':
      return () => 'null';
    case 'boolean':
      return (input) => (input.bytes[input.at++] === 1 ? 'true' : 'false');
    case 'int':
    case 'long':
      return (input) => String(input.long());
    case 'float':
      return (input) => fraction(shortestFloat(input.view.getFloat32(input.skip(4), true)));
    case 'double':
      return (input) => fraction(input.view.getFloat64(input.skip(8), true));
    case 'string':
      return (input) => quoted(input.string());
    case 'bytes':
      return (input) => quoted(input.slice(input.int()).toString('latin1'));
    case 'fixed':
      return (input) => `[${new Int8Array(input.slice(avro.size)).join(', ')}]`;
    case 'enum':
      return (input) => quoted(chosen(input, avro.symbols));
    case 'union': {
      const branches = avro.branches.map(printerOf);
      return (input) => chosen(input, branches)(input);
    }
    case 'array':
      return listOf(printerOf(avro.element), '[', ']');
    case 'map': {
      const value = printerOf(avro.element);
      return listOf((input) => `${quoted(input.string())}: ${value(input)}`, '{', '}');
    }
    case 'record': {
      const keys = avro.schema.fields.map(({ name }, index) => `${index > 0 ? ', ' : ''}${quoted(name)}: `);
      // Compiled on first use, as a record may contain itself.
      let members: Print[] | undefined;
      return (input) => {
        members ??= avro.members.map(printerOf);
        let text = '{';
        for (let index = 0; index < keys.length; index++) text += keys[index]! + members[index]!(input);
        return `${text}}`;
      };
    }
  }
}
