import { TIME_FIELDS } from '../values/times.ts';
import { parseExpression, parseExpressions, parseSum } from './expressions.ts';
import { literal, momentLiteral, parseFormat, parseType, parseUnit } from './literals.ts';
import type { Tokens } from './tokens.ts';
import { call, type Call, type CastTarget, type Expression } from './tree.ts';
import { parseOrder, parseWindow } from './windows.ts';

/** Parses what stands between the parentheses. */
type Form = (tokens: Tokens, name: string) => Expression;

const cast = (value: Expression, target: CastTarget): Expression => ({ kind: 'cast', args: [value], target });

/** Arguments with these keywords, or commas, between them. */
const separatedBy =
  (...keywords: string[]): Form =>
  (tokens, name) => {
    const args = [parseSum(tokens)];
    for (const keyword of keywords) if (tokens.takeOneOf(keyword, ',')) args.push(parseSum(tokens));
    return call(name, ...args);
  };

const rounding: Form = (tokens, name) => {
  const value = parseExpression(tokens);
  const direction = name === 'FLOOR' ? name : 'CEIL';
  return tokens.take('TO') ? call(`${direction} TO`, literal(parseUnit(tokens)), value) : call(direction, value);
};

const unitFirst: Form = (tokens, name) => {
  const unit = literal(parseUnit(tokens));
  tokens.expect(',');
  return call(name, unit, ...parseExpressions(tokens));
};

/** The clauses such as `NULL ON EMPTY`, as a behaviour and a value for EMPTY, and the same for ERROR. */
function parseFallbacks(tokens: Tokens): Expression[] {
  const fallbacks = { EMPTY: [literal('NULL'), literal(null)], ERROR: [literal('NULL'), literal(null)] } as Record<
    string,
    Expression[]
  >;
  while (!tokens.sees(')')) {
    const behaviour = tokens.expectOneOf('NULL', 'ERROR', 'DEFAULT', 'EMPTY', 'TRUE', 'FALSE', 'UNKNOWN');
    let value: Expression = literal(behaviour === 'TRUE' || behaviour === 'FALSE' ? behaviour === 'TRUE' : null);
    if (behaviour === 'DEFAULT') value = parseSum(tokens);
    if (behaviour === 'EMPTY') value = literal(tokens.expectOneOf('ARRAY', 'OBJECT') === 'ARRAY' ? '[]' : '{}');
    tokens.expect('ON');
    fallbacks[tokens.expectOneOf('EMPTY', 'ERROR')] = [literal(behaviour), value];
  }
  return Object.values(fallbacks).flat();
}

const jsonSearch: Form = (tokens, name) => {
  const args = parseExpressions(tokens);
  if (args.length !== 2) throw tokens.error(`${name} takes a document and a path`);
  const target = tokens.take('RETURNING') ? parseType(tokens) : undefined;
  let wrapper = tokens.takeOneOf('WITH', 'WITHOUT') as string | undefined;
  if (wrapper) {
    if (tokens.takeOneOf('CONDITIONAL', 'UNCONDITIONAL') === 'CONDITIONAL') wrapper = 'CONDITIONAL';
    tokens.take('ARRAY');
    tokens.expect('WRAPPER');
  }
  const search = call(name, ...args, literal(wrapper ?? 'WITHOUT'), ...parseFallbacks(tokens));
  return target ? cast(search, target) : search;
};

/** Its first argument says whether nulls are kept. */
const jsonConstructor: Form = (tokens, name) => {
  const isObject = name.startsWith('JSON_OBJECT');
  const value = (): Expression => {
    const parsed = parseExpression(tokens);
    return tokens.take('FORMAT', 'JSON') ? call('FORMAT JSON', parsed) : parsed;
  };
  const member = (): Expression[] => {
    if (![':', 'VALUE'].includes(tokens.peek(1).key)) tokens.take('KEY');
    const key = parseExpression(tokens);
    tokens.expectOneOf(':', 'VALUE', ',');
    return [key, value()];
  };
  const args = tokens.sees(')') ? [] : tokens.list(() => (isObject ? member() : [value()])).flat();
  const order = parseOrder(tokens);
  const keepsNulls = tokens.take('NULL', 'ON', 'NULL') || (!tokens.take('ABSENT', 'ON', 'NULL') && isObject);
  return { ...call(name, literal(keepsNulls), ...args), order };
};

const FORMS: Readonly<Record<string, Form>> = {
  CAST(tokens) {
    const value = parseExpression(tokens);
    tokens.expect('AS');
    const target = parseType(tokens);
    return cast(value, tokens.take('FORMAT') ? { ...target, format: parseFormat(tokens) } : target);
  },
  EXTRACT(tokens, name) {
    const field = literal(parseUnit(tokens, Object.keys(TIME_FIELDS)));
    tokens.expect('FROM');
    return call(name, field, parseExpression(tokens));
  },
  TRIM(tokens, name) {
    const side = literal(tokens.takeOneOf('BOTH', 'LEADING', 'TRAILING') ?? 'BOTH');
    const first = tokens.sees('FROM') ? literal(' ') : parseExpression(tokens);
    return tokens.take('FROM')
      ? call(name, side, first, parseExpression(tokens))
      : call(name, side, literal(' '), first);
  },
  SUBSTRING: separatedBy('FROM', 'FOR'),
  POSITION: separatedBy('IN', 'FROM'),
  OVERLAY: separatedBy('PLACING', 'FROM', 'FOR'),
  FLOOR: rounding,
  CEIL: rounding,
  CEILING: rounding,
  TIMESTAMPADD: unitFirst,
  TIMESTAMPDIFF: unitFirst,
  JSON_VALUE: jsonSearch,
  JSON_QUERY: jsonSearch,
  JSON_EXISTS: jsonSearch,
  JSON_OBJECT: jsonConstructor,
  JSON_ARRAY: jsonConstructor,
  JSON_OBJECTAGG: jsonConstructor,
  JSON_ARRAYAGG: jsonConstructor,
};

function plainForm(tokens: Tokens, name: string): Call {
  if (tokens.sees(')') || (name === 'COUNT' && tokens.take('*'))) return call(name);
  const distinct = tokens.takeOneOf('DISTINCT', 'ALL') === 'DISTINCT';
  return { kind: 'call', name, distinct, args: parseExpressions(tokens), order: parseOrder(tokens) };
}

export function parseCall(tokens: Tokens): Expression {
  const name = tokens.next().text.toUpperCase();
  let result = tokens.enclosed(() => (Object.hasOwn(FORMS, name) ? FORMS[name]! : plainForm)(tokens, name));
  if (result.kind !== 'call') return result;
  if (tokens.take('WITHIN', 'GROUP')) result = { ...result, order: tokens.enclosed(() => parseOrder(tokens)) };
  if (tokens.sees('FILTER', '(') && tokens.take('FILTER')) {
    const filter = tokens.enclosed(() => {
      tokens.expect('WHERE');
      return parseExpression(tokens);
    });
    result = { ...result, filter };
  }
  tokens.take('RESPECT', 'NULLS');
  if (tokens.take('IGNORE', 'NULLS')) result = { ...result, name: `${name} IGNORE NULLS` };
  return tokens.take('OVER') ? { ...result, over: parseWindow(tokens) } : result;
}

const ESCAPED_LITERALS = { D: 'date', T: 'time', TS: 'timestamp' } as const;

/** JDBC's escapes: `{d '2024-01-31'}` and `{fn CONCAT(a, b)}`. */
export function parseEscape(tokens: Tokens): Expression {
  tokens.expect('{');
  const kind = tokens.expectOneOf('FN', 'D', 'T', 'TS');
  let result = kind === 'FN' ? parseCall(tokens) : momentLiteral(tokens, ESCAPED_LITERALS[kind]);
  if (result.kind === 'call') result = unescaped(result);
  tokens.expect('}');
  return result;
}

const RENAMED: Readonly<Record<string, string>> = {
  CONCAT: '||',
  UCASE: 'UPPER',
  LCASE: 'LOWER',
  LENGTH: 'CHAR_LENGTH',
  LOCATE: 'POSITION',
  IFNULL: 'COALESCE',
  LOG: 'LN',
  NOW: 'CURRENT_TIMESTAMP',
  CURDATE: 'CURRENT_DATE',
  CURTIME: 'CURRENT_TIME',
  LEFT: 'fn LEFT',
  RIGHT: 'fn RIGHT',
  REPEAT: 'fn REPEAT',
  REVERSE: 'fn REVERSE',
  CHAR: 'fn CHAR',
  DAYNAME: 'fn DAYNAME',
  MONTHNAME: 'fn MONTHNAME',
};

function unescaped({ name, args }: Call): Expression {
  if (name === 'LTRIM' || name === 'RTRIM')
    return call('TRIM', literal(name === 'LTRIM' ? 'LEADING' : 'TRAILING'), literal(' '), ...args);
  if (name === 'SPACE') return call('fn REPEAT', literal(' '), ...args);
  return call(Object.hasOwn(RENAMED, name) ? RENAMED[name]! : name, ...args);
}
