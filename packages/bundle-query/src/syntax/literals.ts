import { compileDatePattern, type DatePattern } from '@headrace/java-compat';
import {
  Decimal,
  integerValue,
  typeOfValue,
  types,
  type DataType,
  type MomentKind,
  type Value,
} from '@headrace/records';
import { parseMoment, TIME_UNITS } from '../values/times.ts';
import type { Tokens } from './tokens.ts';
import type { CastTarget, Literal } from './tree.ts';

export const literal = (value: Value, type = value === null ? types.any : typeOfValue(value)): Literal => ({
  kind: 'literal',
  value,
  type,
});

const CONSTANTS = new Map<string, Value>([
  ['TRUE', true],
  ['FALSE', false],
  ['NULL', null],
]);

/** Undefined if no literal comes next. */
export function parseLiteral(tokens: Tokens): Literal | undefined {
  const { kind, key, text } = tokens.peek();
  const following = tokens.peek(1);
  if (kind === 'text') return literal(tokens.text());
  if (kind === 'number') return numberLiteral(tokens.next().text);
  if (CONSTANTS.has(key)) return literal(CONSTANTS.get(tokens.next().key)!);
  if (
    key === 'INTERVAL' &&
    (following.kind === 'text' || following.kind === 'number' || tokens.peek(2).kind === 'text')
  )
    return intervalLiteral(tokens);
  if (following.kind !== 'text') return undefined;
  if (tokens.takeOneOf('DATE', 'TIME', 'TIMESTAMP')) return momentLiteral(tokens, text.toLowerCase() as MomentKind);
  if (tokens.takeOneOf('N', '_UTF8', '_UTF16', '_LATIN1')) return literal(tokens.text());
  if (!tokens.take('X')) return undefined;
  if (!/^(?:[\da-f]{2})*$/i.test(following.text)) throw tokens.expected('pairs of hexadecimal digits');
  return literal(Buffer.from(tokens.text(), 'hex'));
}

function numberLiteral(text: string): Literal {
  if (/e/i.test(text)) return literal(Number(text), types.double);
  return literal(text.includes('.') ? Decimal.parse(text)! : integerValue(BigInt(text)));
}

export function momentLiteral(tokens: Tokens, kind: MomentKind): Literal {
  const moment = parseMoment(kind, tokens.peek().text);
  if (moment === undefined) throw tokens.expected(`a ${kind}`);
  tokens.text();
  return literal(moment);
}

/** The name of a unit of time, in the singular. */
export function parseUnit(tokens: Tokens, known: readonly string[] = Object.keys(TIME_UNITS)): string {
  const word = tokens.peek().key.replace(/^SQL_TSI_/, '');
  const unit = known.find((name) => name === word || `${name}S` === word);
  if (unit === undefined) throw tokens.expected('a unit of time, such as DAY,');
  tokens.next();
  return unit;
}

const INTERVAL_FIELDS = ['YEAR', 'MONTH', 'DAY', 'HOUR', 'MINUTE', 'SECOND'];

/** The units of `DAY` or `DAY(3) TO MINUTE`. */
export function parseIntervalFields(tokens: Tokens): string[] {
  const field = (): string => {
    const unit = parseUnit(tokens);
    parseSizes(tokens);
    return unit;
  };
  const first = field();
  if (!tokens.take('TO')) return [first];
  const fields = INTERVAL_FIELDS.slice(INTERVAL_FIELDS.indexOf(first), INTERVAL_FIELDS.indexOf(field()) + 1);
  if (new Set(fields.map((name) => TIME_UNITS[name]!.unit)).size !== 1)
    throw tokens.error('No interval has these units');
  return fields;
}

function intervalLiteral(tokens: Tokens): Literal {
  tokens.expect('INTERVAL');
  const outerSign = tokens.takeOneOf('-', '+');
  const { text, at } = tokens.next();
  const units = parseIntervalFields(tokens).map((name) => TIME_UNITS[name]!);
  const [, sign, digits] = /^\s*([+-]?)(\d+(?:[-: ]\d+)*(?:\.\d+)?)\s*$/.exec(text) ?? [];
  const amounts = digits?.split(/[-: ]/).map(Number);
  if (amounts?.length !== units.length) throw tokens.error('The interval does not fit its units', at);
  const size = Math.round(amounts.reduce((sum, amount, index) => sum + amount * units[index]!.size, 0));
  return { ...literal((sign === '-') === (outerSign === '-') ? size : 0 - size, types.long), interval: units[0]!.unit };
}

const TYPES: Readonly<Record<string, DataType>> = {
  BOOLEAN: types.boolean,
  TINYINT: types.byte,
  SMALLINT: types.short,
  INT: types.int,
  INTEGER: types.int,
  BIGINT: types.long,
  REAL: types.float,
  FLOAT: types.double,
  DOUBLE: types.double,
  CHAR: types.string,
  CHARACTER: types.string,
  VARCHAR: types.string,
  BINARY: types.bytes,
  VARBINARY: types.bytes,
  DATE: types.date,
  TIME: types.time,
  TIMESTAMP: types.timestamp,
  UUID: types.uuid,
  ANY: types.any,
};

const parseSizes = (tokens: Tokens): number[] =>
  tokens.sees('(') ? tokens.enclosed(() => tokens.list(() => tokens.count())) : [];

export function parseType(tokens: Tokens): CastTarget {
  const target = parseScalarType(tokens);
  return tokens.takeOneOf('ARRAY', 'MULTISET') ? { type: types.array(target.type, true) } : target;
}

function parseScalarType(tokens: Tokens): CastTarget {
  if (tokens.takeOneOf('DECIMAL', 'DEC', 'NUMERIC')) {
    const { at } = tokens.peek();
    const [precision = 38, scale = 0] = parseSizes(tokens);
    if (scale > precision || precision < 1 || precision > 1000)
      throw tokens.error('No DECIMAL has this precision and scale', at);
    return { type: types.decimal(precision, scale) };
  }
  const { key } = tokens.peek();
  if (!Object.hasOwn(TYPES, key)) throw tokens.expected('a type, such as INTEGER or VARCHAR,');
  tokens.next();
  const padded = key.startsWith('CHAR') && !tokens.take('VARYING');
  tokens.take('PRECISION');
  const [length = padded ? 1 : undefined] = parseSizes(tokens);
  if (padded && length! > 65_536) throw tokens.error('A CHAR has at most 65536 characters');
  if (tokens.take('CHARACTER', 'SET')) tokens.name();
  if (!tokens.take('WITHOUT', 'TIME', 'ZONE')) tokens.take('WITH', 'LOCAL', 'TIME', 'ZONE');
  return { type: TYPES[key]!, length, padded };
}

/** SQL's format elements and Java's, each before those that it starts with. */
const FORMAT_ELEMENTS = new Map(
  Object.entries({
    YYYY: 'yyyy',
    YY: 'yy',
    MONTH: 'MMMM',
    MON: 'MMM',
    MM: 'MM',
    DDD: 'DDD',
    DD: 'dd',
    DAY: 'EEEE',
    DY: 'EEE',
    HH24: 'HH',
    HH12: 'hh',
    HH: 'hh',
    MI: 'mm',
    SS: 'ss',
    MS: 'SSS',
    AM: 'a',
    PM: 'a',
    Q: 'Q',
  }),
);
const FORMAT_PART = new RegExp(`${[...FORMAT_ELEMENTS.keys()].join('|')}|FF[1-9]|[^]`, 'gi');

export function parseFormat(tokens: Tokens): DatePattern {
  const { at } = tokens.peek();
  const pattern = tokens.text().replace(FORMAT_PART, (part) => {
    if (part.length === 3 && /^FF/i.test(part)) return 'S'.repeat(Number(part[2]));
    const element = part === 'T' ? "'T'" : FORMAT_ELEMENTS.get(part.toUpperCase());
    if (element === undefined && !/[-/.,:;_ ]/.test(part)) throw tokens.error(`A FORMAT cannot have "${part}"`, at);
    return element ?? part;
  });
  return compileDatePattern(pattern);
}
