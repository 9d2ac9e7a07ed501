import { TIME_UNITS } from '../values/times.ts';
import { parseCall, parseEscape } from './calls.ts';
import { literal, parseIntervalFields, parseLiteral } from './literals.ts';
import { parseQuery, seesQuery } from './queries.ts';
import type { Tokens } from './tokens.ts';
import { call, fieldsOf, type Expression, type Subquery } from './tree.ts';

/** Each comparison, and its opposite. */
const OPPOSITES: Readonly<Record<string, string>> = {
  '=': '<>',
  '<>': '=',
  '<': '>=',
  '>=': '<',
  '>': '<=',
  '<=': '>',
};
const WITHOUT_PARENTHESES = ['CURRENT_DATE', 'CURRENT_TIME', 'CURRENT_TIMESTAMP', 'LOCALTIME', 'LOCALTIMESTAMP'];

const negatedIf = (negated: boolean, test: Expression): Expression => (negated ? call('NOT', test) : test);

export const parseExpression = (tokens: Tokens): Expression =>
  tokens.nested(() => parseAll(tokens, 'OR', () => parseAll(tokens, 'AND', () => parseNot(tokens))));

export const parseExpressions = (tokens: Tokens): Expression[] => tokens.list(() => parseExpression(tokens));

function parseAll(tokens: Tokens, name: string, operand: () => Expression): Expression {
  const args = [operand()];
  while (tokens.take(name)) args.push(operand());
  return args.length === 1 ? args[0]! : { kind: 'call', name, args };
}

function parseNot(tokens: Tokens): Expression {
  if (tokens.take('NOT')) return tokens.nested(() => call('NOT', parseNot(tokens)));
  for (let left = parseSum(tokens); ;) {
    const test = tokens.take('IS')
      ? parseIs(tokens, left)
      : (parseComparison(tokens, left) ?? parseMatch(tokens, left));
    if (test === undefined) return left;
    left = test;
  }
}

function parseIs(tokens: Tokens, left: Expression): Expression {
  const negated = tokens.take('NOT');
  if (tokens.take('DISTINCT', 'FROM')) return negatedIf(negated, call('IS DISTINCT FROM', left, parseSum(tokens)));
  const test = tokens.expectOneOf('NULL', 'TRUE', 'FALSE', 'UNKNOWN', 'JSON', 'EMPTY');
  if (test !== 'JSON') return negatedIf(negated, call(`IS ${test === 'UNKNOWN' ? 'NULL' : test}`, left));
  const shape = tokens.takeOneOf('VALUE', 'OBJECT', 'ARRAY', 'SCALAR') ?? 'VALUE';
  return negatedIf(negated, call('IS JSON', left, literal(shape)));
}

function parseComparison(tokens: Tokens, left: Expression): Expression | undefined {
  const operator = tokens.take('!=') ? '<>' : tokens.takeOneOf(...Object.keys(OPPOSITES));
  if (operator === undefined) return undefined;
  const quantifier = tokens.peek(1).key === '(' ? tokens.takeOneOf('ANY', 'SOME', 'ALL') : undefined;
  if (quantifier === undefined) return compared(operator, left, parseSum(tokens));
  const isAll = quantifier === 'ALL';
  return negatedIf(isAll, parseAny(tokens, isAll ? OPPOSITES[operator]! : operator, left));
}

/** Rows are equal if all their fields are. */
function compared(operator: string, left: Expression, right: Expression): Expression {
  const [lefts, rights] = [fieldsOf(left), fieldsOf(right)];
  if (lefts.length < 2 || lefts.length !== rights.length || !['=', '<>'].includes(operator))
    return call(operator, left, right);
  return call(operator === '=' ? 'AND' : 'OR', ...lefts.map((field, index) => call(operator, field, rights[index]!)));
}

function parseAny(tokens: Tokens, operator: string, left: Expression): Expression {
  return tokens.enclosed(() => {
    if (seesQuery(tokens)) return { ...subquery(tokens, 'any'), args: fieldsOf(left), operator };
    const options = parseExpressions(tokens);
    return operator === '=' && fieldsOf(left).length === 1
      ? { kind: 'call', name: 'IN', args: [left, ...options] }
      : { kind: 'call', name: 'OR', args: options.map((option) => compared(operator, left, option)) };
  });
}

function parseMatch(tokens: Tokens, left: Expression): Expression | undefined {
  const negated = tokens.take('NOT');
  if (tokens.take('IN')) return negatedIf(negated, parseAny(tokens, '=', left));
  if (tokens.take('MEMBER', 'OF')) return negatedIf(negated, call('MEMBER OF', left, parseSum(tokens)));
  if (tokens.take('BETWEEN')) {
    const isSymmetric = tokens.takeOneOf('SYMMETRIC', 'ASYMMETRIC') === 'SYMMETRIC';
    const first = parseSum(tokens);
    tokens.expect('AND');
    const second = parseSum(tokens);
    const within = (low: Expression, high: Expression): Expression =>
      call('AND', call('>=', left, low), call('<=', left, high));
    const test = within(first, second);
    return negatedIf(negated, isSymmetric ? call('OR', test, within(second, first)) : test);
  }
  const name = tokens.take('SIMILAR', 'TO') ? 'SIMILAR TO' : tokens.takeOneOf('LIKE');
  if (name === undefined && negated) throw tokens.expected('IN, BETWEEN, LIKE or SIMILAR TO');
  if (name === undefined) return undefined;
  const args = [left, parseSum(tokens)];
  if (tokens.take('ESCAPE')) args.push(parseSum(tokens));
  return negatedIf(negated, call(name, ...args));
}

function parseChain(tokens: Tokens, operators: string[], operand: (tokens: Tokens) => Expression): Expression {
  let left = operand(tokens);
  for (let operator; (operator = tokens.takeOneOf(...operators));) left = call(operator, left, operand(tokens));
  return left;
}

/** An expression without comparisons or logic. */
export const parseSum = (tokens: Tokens): Expression => parseChain(tokens, ['+', '-'], parseProduct);

// In Calcite `||` binds as tightly as `*`.
const parseProduct = (tokens: Tokens): Expression => parseChain(tokens, ['*', '/', '%', '||'], parseSigned);

function parseSigned(tokens: Tokens): Expression {
  const sign = tokens.takeOneOf('-', '+');
  if (sign) return tokens.nested(() => call('*', literal(sign === '-' ? -1 : 1), parseSigned(tokens)));
  for (let value = parsePrimary(tokens); ;) {
    if (tokens.take('.')) {
      value = call('ITEM', value, literal(tokens.name()));
    } else if (tokens.take('[')) {
      value = call('ITEM', value, parseExpression(tokens));
      tokens.expect(']');
    } else {
      return value;
    }
  }
}

const subquery = (tokens: Tokens, use: Subquery['use']): Subquery => ({
  kind: 'subquery',
  use,
  query: parseQuery(tokens),
  args: [],
});

function parsePrimary(tokens: Tokens): Expression {
  const constant = parseLiteral(tokens);
  if (constant) return constant;
  if (tokens.sees('(')) return parseEnclosed(tokens);
  if (tokens.sees('{')) return parseEscape(tokens);
  if (tokens.take('CASE')) return parseCase(tokens);
  const { key, kind } = tokens.peek();
  const following = tokens.peek(1).key;
  if (following === '[' && tokens.takeOneOf('ARRAY', 'MULTISET', 'MAP')) {
    tokens.expect('[');
    const args = parseExpressions(tokens);
    tokens.expect(']');
    return { kind: 'call', name: key === 'MAP' ? key : 'ARRAY', args };
  }
  if (following === '(' && tokens.takeOneOf('EXISTS', 'ARRAY', 'MULTISET'))
    return tokens.enclosed(() => subquery(tokens, key === 'EXISTS' ? 'exists' : 'array'));
  if (following === '(' && (tokens.seesName() || key === 'LEFT' || key === 'RIGHT')) return parseCall(tokens);
  if (kind === 'word' && tokens.takeOneOf(...WITHOUT_PARENTHESES)) return call(key);
  if (!tokens.seesName()) throw tokens.expected('a value');
  const parts = [tokens.name()];
  while (tokens.sees('.') && ['word', 'quoted'].includes(tokens.peek(1).kind)) {
    tokens.next();
    parts.push(tokens.next().text);
  }
  return { kind: 'name', parts };
}

function parseEnclosed(tokens: Tokens): Expression {
  const args = tokens.enclosed(() => (seesQuery(tokens) ? [subquery(tokens, 'scalar')] : parseExpressions(tokens)));
  const first = args[0]!;
  if (args.length > 1) return { kind: 'call', name: 'ROW', args };
  if (first.kind !== 'call' || first.name !== '-' || !Object.hasOwn(TIME_UNITS, tokens.peek().key)) return first;
  // `(a - b) DAY` is the interval between two moments.
  return call('TIMESTAMPDIFF', literal(parseIntervalFields(tokens).at(-1)!), ...first.args.toReversed());
}

/** Its arguments are pairs of a condition and a result, and then the result for all else. */
function parseCase(tokens: Tokens): Expression {
  const subject = tokens.sees('WHEN') ? undefined : parseExpression(tokens);
  const args: Expression[] = [];
  do {
    tokens.expect('WHEN');
    args.push(subject ? call('IN', subject, ...parseExpressions(tokens)) : parseExpression(tokens));
    tokens.expect('THEN');
    args.push(parseExpression(tokens));
  } while (tokens.sees('WHEN'));
  args.push(tokens.take('ELSE') ? parseExpression(tokens) : literal(null));
  tokens.expect('END');
  return { kind: 'call', name: 'CASE', args };
}
