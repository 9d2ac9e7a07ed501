import { didYouMean } from '@headrace/expression';
import { QueryError } from '../errors.ts';
import type { Term } from '../operators/term.ts';
import { AGGREGATES } from './aggregates.ts';
import type { SqlFunctions } from './arguments.ts';
import { jsonFunctions } from './json.ts';
import { logicFunctions } from './logic.ts';
import { numberFunctions } from './numbers.ts';
import { structureFunctions } from './structures.ts';
import { textFunctions } from './text.ts';
import { timeFunctions } from './times.ts';
import { WINDOW_FUNCTIONS } from './windows.ts';

export const FUNCTIONS: SqlFunctions = {
  ...logicFunctions,
  ...numberFunctions,
  ...textFunctions,
  ...timeFunctions,
  ...structureFunctions,
  ...jsonFunctions,
};

/** For the functions of other databases. */
const ADVICE: Readonly<Record<string, string>> = {
  CONCAT: 'a || b',
  LENGTH: 'CHAR_LENGTH',
  LEN: 'CHAR_LENGTH',
  SUBSTR: 'SUBSTRING',
  LEFT: 'SUBSTRING',
  NVL: 'COALESCE',
  IFNULL: 'COALESCE',
  ISNULL: 'COALESCE',
  IF: 'CASE',
  NOW: 'CURRENT_TIMESTAMP',
  DAY: 'DAYOFMONTH',
  TO_DATE: 'CAST',
  DATEDIFF: 'TIMESTAMPDIFF',
  STRING_AGG: 'LISTAGG',
  GROUP_CONCAT: 'LISTAGG',
  ARRAY_AGG: 'COLLECT',
};

const NAMES = [...Object.keys({ ...FUNCTIONS, ...AGGREGATES, ...WINDOW_FUNCTIONS }), 'GROUPING'];

/** What to tell someone who calls a function that does not exist; undefined if it does. */
export function unknownFunction(name: string): string | undefined {
  if (NAMES.includes(name)) return undefined;
  const advice = Object.hasOwn(ADVICE, name) ? ` Use ${ADVICE[name]}.` : didYouMean(name, NAMES);
  return `There is no function ${name}.${advice}`;
}

type Table<T> = Readonly<Record<string, readonly [least: number, most: number, compile: (...args: Term[]) => T]>>;

export function applyFunction<T>(table: Table<T>, name: string, args: readonly Term[]): T {
  if (!Object.hasOwn(table, name)) throw new QueryError(unknownFunction(name) ?? `${name} cannot be used here.`);
  const [least, most, compile] = table[name]!;
  if (args.length >= least && args.length <= most) return compile(...args);
  const wanted = least === most ? least : most === Infinity ? `at least ${least}` : `${least} to ${most}`;
  throw new QueryError(`${name} takes ${wanted} argument${most === 1 ? '' : 's'}, not ${args.length}.`);
}
