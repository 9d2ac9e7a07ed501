import {
  compileDatePattern,
  compileRegex,
  parseBigDecimal,
  parseDouble,
  parseInteger,
  parseLong,
  stringHashCode,
} from '@headrace/java-compat';
import { excerpt } from '@headrace/records';
import { didYouMean } from '@headrace/sdk';

/** Says what is wrong with a cell, if anything. An empty cell has no value. */
export type CellCheck = (cell: string) => string | undefined;

/** Makes the check for one FlowFile, as some remember the cells before. */
export type CellRule = () => CellCheck;

type Test = (cell: string) => boolean;

const quoted = (argument: string): string => argument.trim().slice(1, -1);
const words = (argument: string): string[] => argument.replaceAll('"', '').split(/, */);

function numbers<T>(argument: string, parse: (text: string) => T | undefined, count?: number): T[] {
  const values = argument.split(',').map((text) => parse(text.trim()));
  if (!values.includes(undefined) && values.length === (count ?? values.length)) return values as T[];
  throw new Error(`"${argument}" must be ${count === undefined ? 'numbers' : 'a minimum and a maximum'}`);
}

function inRange(argument: string, parse: (text: string) => number | bigint | undefined, measure = parse): Test {
  const [min, max] = numbers(argument, parse, 2);
  return (cell) => {
    const value = measure(cell);
    return value !== undefined && value >= min! && value <= max!;
  };
}

function oneOf<T>(allowed: readonly T[], keyOf: (cell: string) => T): Test {
  return (cell) => allowed.includes(keyOf(cell));
}

function unique(keyOf: (cell: string) => unknown): Test {
  const seen = new Set();
  return (cell) => seen.size < seen.add(keyOf(cell)).size;
}

/** What looks `plain` is sure to parse, and is spared the conversion. */
const parses = (parse: (text: string) => unknown, plain: RegExp) => (): Test => (cell) =>
  plain.test(cell) || parse(cell) !== undefined;

const PLAIN_DECIMAL = /^-?\d+(?:\.\d+)?$/;

/** Those that take an argument declare it. */
const TESTS: Readonly<Record<string, (argument: string) => Test>> = {
  ParseBigDecimal: parses(parseBigDecimal, PLAIN_DECIMAL),
  ParseBool: () => (cell) => /^(?:true|false|[01yntf])$/i.test(cell),
  ParseChar: () => (cell) => cell.length === 1,
  ParseDate(argument) {
    const pattern = compileDatePattern(quoted(argument), { lenient: true });
    return (cell) => pattern.isValid(cell);
  },
  ParseDouble: parses(parseDouble, PLAIN_DECIMAL),
  ParseInt: parses(parseInteger, /^-?\d{1,9}$/),
  ParseLong: parses(parseLong, /^-?\d{1,18}$/),
  DMinMax: (argument) => inRange(argument, parseDouble),
  LMinMax: (argument) => inRange(argument, parseLong),
  StrMinMax: (argument) => inRange(argument, parseLong, ({ length }) => length),
  Strlen: (argument) => oneOf(numbers(argument, parseInteger), ({ length }) => length),
  RequireHashCode: (argument) => oneOf(numbers(argument, parseInteger), stringHashCode),
  IsIncludedIn: (argument) => oneOf(words(argument), String),
  ForbidSubStr(argument) {
    const parts = words(argument);
    return (cell) => !parts.some((part) => cell.includes(part));
  },
  RequireSubStr(argument) {
    const parts = words(argument);
    return (cell) => parts.some((part) => cell.includes(part));
  },
  StrRegEx(argument) {
    const regex = compileRegex(quoted(argument));
    return (cell) => regex.matches(cell);
  },
  NotNull: () => () => true,
  StrNotNullOrEmpty: () => () => true,
  Equals() {
    let first: string | undefined;
    return (cell) => cell === (first ??= cell);
  },
  Unique: () => unique(String),
  UniqueHashCode: () => unique(stringHashCode),
};

const NAMES = [...Object.keys(TESTS), 'Optional', 'Null'];
const REMEMBERING = ['Equals', 'Unique', 'UniqueHashCode'];

export const anyCell: CellRule = () => () => undefined;

function parseRule(text: string): CellRule {
  const [, written = text, argument = ''] = /^(\w+)\s*(?:\((.*)\))?$/s.exec(text) ?? [];
  const name = NAMES.find((each) => each.toLowerCase() === written.toLowerCase());
  if (name === undefined) throw new Error(`"${written}" is not a rule.${didYouMean(written, NAMES)}`);
  if (name === 'Optional') {
    const rule = parseRule(argument.trim());
    return () => {
      const check = rule();
      return (cell) => (cell === '' ? undefined : check(cell));
    };
  }
  const create = TESTS[name];
  const takesArgument = create?.length === 1;
  if (takesArgument !== (argument !== '')) throw new Error(`${name} takes ${takesArgument ? 'an' : 'no'} argument.`);
  if (create === undefined) return anyCell;
  const shared = REMEMBERING.includes(name) ? undefined : create(argument);
  return () => {
    const test = shared ?? create(argument);
    return (cell) =>
      cell === ''
        ? `it is empty, which ${text} does not allow`
        : test(cell)
          ? undefined
          : `${excerpt(cell)} fails ${text}`;
  };
}

/** Reads a rule for each column, such as `ParseInt(), Optional(StrRegEx("[A-Z]+"))`. */
export function parseRules(schema: string): CellRule[] {
  const rules: string[] = [''];
  let depth = 0;
  for (const [token] of schema.matchAll(/\(".*?"\)(?=\)*\s*(?:,|$))|[^]/gs)) {
    depth += Number(token === '(') - Number(token === ')');
    if (token === ',' && depth === 0) rules.push('');
    else rules[rules.length - 1] += token;
  }
  return rules.flatMap((rule) => rule.trim() || []).map(parseRule);
}
