import { parseExpression, parseExpressions } from './expressions.ts';
import { Tokens } from './tokens.ts';
import { parseFrom, parseNames } from './tables.ts';
import { fieldsOf, type Expression, type Query, type Select, type SelectItem, type Window } from './tree.ts';
import { parseOrder, parseWindow } from './windows.ts';

const MAX_GROUPING_SETS = 4096;

/** Throws a SyntaxError that gives the line and column. */
export function parseStatement(sql: string): Query {
  const tokens = new Tokens(sql);
  const query = parseQuery(tokens);
  tokens.take(';');
  if (tokens.peek().kind !== 'end') throw tokens.expected('the end of the query');
  return query;
}

const SET_OPERATORS = ['UNION', 'INTERSECT', 'EXCEPT'];

/** Tells `(SELECT 1) UNION …` from `(SELECT 1) + 1` by what follows the parentheses. */
export function seesQuery(tokens: Tokens, ahead = 0): boolean {
  const { key } = tokens.peek(ahead);
  if (key !== '(') return key === 'SELECT' || key === 'WITH' || key === 'VALUES';
  let end = ahead + 1;
  for (let depth = 1; depth > 0 && tokens.peek(end).kind !== 'end'; end++)
    depth += Number(tokens.peek(end).key === '(') - Number(tokens.peek(end).key === ')');
  const goesOn = [...SET_OPERATORS, ')', 'ORDER', 'LIMIT'].includes(tokens.peek(end).key);
  return goesOn && tokens.nested(() => seesQuery(tokens, ahead + 1));
}

export function parseQuery(tokens: Tokens): Query {
  if (!tokens.take('WITH')) return parseOrdered(tokens);
  const recursive = tokens.take('RECURSIVE');
  const tables = tokens.list(() => {
    const name = tokens.name();
    const columns = parseNames(tokens);
    tokens.expect('AS');
    return { name, columns, recursive, query: tokens.enclosed(() => parseQuery(tokens)) };
  });
  return { kind: 'with', tables, body: parseOrdered(tokens) };
}

function parseOrdered(tokens: Tokens): Query {
  const body = parseSets(tokens, ['UNION', 'EXCEPT'], () => parseSets(tokens, ['INTERSECT'], () => parseTerm(tokens)));
  const order = parseOrder(tokens);
  let limit = tokens.take('LIMIT') && !tokens.take('ALL') ? tokens.count() : Infinity;
  const offset = tokens.take('OFFSET') ? tokens.count() : 0;
  tokens.takeOneOf('ROW', 'ROWS');
  if (limit === Infinity && tokens.take('FETCH')) {
    tokens.expectOneOf('FIRST', 'NEXT');
    limit = tokens.peek().kind === 'number' ? tokens.count() : 1;
    tokens.expectOneOf('ROW', 'ROWS');
    tokens.expect('ONLY');
  }
  return order.length === 0 && offset === 0 && limit === Infinity
    ? body
    : { kind: 'ordered', body, order, offset, limit };
}

function parseSets(tokens: Tokens, operators: ('UNION' | 'INTERSECT' | 'EXCEPT')[], operand: () => Query): Query {
  let left = operand();
  for (let operator; (operator = tokens.takeOneOf(...operators));)
    left = { kind: 'set', operator, all: tokens.takeOneOf('ALL', 'DISTINCT') === 'ALL', left, right: operand() };
  return left;
}

function parseTerm(tokens: Tokens): Query {
  if (tokens.sees('(')) return tokens.enclosed(() => parseQuery(tokens));
  return tokens.take('VALUES') ? { kind: 'values', rows: parseExpressions(tokens).map(fieldsOf) } : parseSelect(tokens);
}

function parseSelect(tokens: Tokens): Select {
  const clause = (keyword: string): Expression | undefined =>
    tokens.take(keyword) ? parseExpression(tokens) : undefined;
  const namedWindow = (): [string, Window] => {
    const name = tokens.name().toLowerCase();
    tokens.expect('AS');
    return [name, parseWindow(tokens)];
  };
  tokens.expect('SELECT');
  return {
    kind: 'select',
    distinct: tokens.takeOneOf('DISTINCT', 'ALL') === 'DISTINCT',
    items: tokens.list(() => parseItem(tokens)),
    from: tokens.take('FROM') ? parseFrom(tokens) : undefined,
    where: clause('WHERE'),
    groups: tokens.take('GROUP') ? parseGroups(tokens) : undefined,
    having: clause('HAVING'),
    windows: new Map(tokens.take('WINDOW') ? tokens.list(namedWindow) : []),
    qualify: clause('QUALIFY'),
  };
}

function parseItem(tokens: Tokens): SelectItem {
  if (tokens.take('*')) return { star: true, table: undefined };
  if (tokens.peek(1).key === '.' && tokens.peek(2).key === '*') {
    const table = tokens.name();
    tokens.expect('.', '*');
    return { star: true, table };
  }
  const value = parseExpression(tokens);
  return { star: false, value, alias: tokens.take('AS') || tokens.seesName() ? tokens.name() : undefined };
}

type Sets = (readonly Expression[])[];

function product(tokens: Tokens, factors: Sets[]): Sets {
  if (factors.reduce((count, { length }) => count * length, 1) > MAX_GROUPING_SETS)
    throw tokens.error(`There are more than ${MAX_GROUPING_SETS} grouping sets`);
  return factors.reduce((sets, factor) => sets.flatMap((set) => factor.map((more) => [...set, ...more])), [[]]);
}

function parseGroups(tokens: Tokens): Sets {
  tokens.expect('BY');
  return product(
    tokens,
    tokens.list(() => parseGroup(tokens)),
  );
}

function parseGroup(tokens: Tokens): Sets {
  if (tokens.take('(', ')')) return [[]];
  if (tokens.take('GROUPING', 'SETS')) return tokens.enclosed(() => tokens.list(() => parseGroup(tokens))).flat();
  const form = tokens.peek(1).key === '(' ? tokens.takeOneOf('ROLLUP', 'CUBE') : undefined;
  if (form === undefined) return [fieldsOf(parseExpression(tokens))];
  const keys = tokens.enclosed(() => parseExpressions(tokens)).map(fieldsOf);
  if (form === 'ROLLUP') return [...keys.map((_, dropped) => keys.slice(0, keys.length - dropped).flat()), []];
  return product(
    tokens,
    keys.map((key) => [key, []]),
  );
}
