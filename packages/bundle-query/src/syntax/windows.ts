import { parseExpression, parseExpressions } from './expressions.ts';
import { parseLiteral } from './literals.ts';
import type { Tokens } from './tokens.ts';
import type { Frame, Ordering, Window } from './tree.ts';

/** Empty if no ORDER BY comes next. Unless it says otherwise, null counts as the largest value. */
export function parseOrder(tokens: Tokens): Ordering[] {
  if (!tokens.take('ORDER')) return [];
  tokens.expect('BY');
  return tokens.list(() => {
    const by = parseExpression(tokens);
    const descending = tokens.takeOneOf('ASC', 'DESC') === 'DESC';
    const nullsFirst = tokens.take('NULLS') ? tokens.expectOneOf('FIRST', 'LAST') === 'FIRST' : descending;
    return { by, descending, nullsFirst };
  });
}

export function parseWindow(tokens: Tokens): Window {
  if (!tokens.sees('(')) return { base: tokens.name(), partition: [], order: [] };
  return tokens.enclosed(() => ({
    base: tokens.seesName() && !['PARTITION', 'ROWS', 'RANGE'].includes(tokens.peek().key) ? tokens.name() : undefined,
    partition: tokens.take('PARTITION', 'BY') ? parseExpressions(tokens) : [],
    order: parseOrder(tokens),
    frame: parseFrame(tokens),
  }));
}

function parseFrame(tokens: Tokens): Frame | undefined {
  const unit = tokens.takeOneOf('ROWS', 'RANGE');
  if (unit === undefined) return undefined;
  const hasEnd = tokens.take('BETWEEN');
  const start = parseBound(tokens, unit);
  if (hasEnd) tokens.expect('AND');
  return { unit, start, end: hasEnd ? parseBound(tokens, unit) : 0 };
}

function parseBound(tokens: Tokens, unit: Frame['unit']): number {
  if (tokens.take('CURRENT', 'ROW')) return 0;
  const distance = tokens.take('UNBOUNDED') ? Infinity : unit === 'ROWS' ? tokens.count() : parseDistance(tokens);
  return tokens.expectOneOf('PRECEDING', 'FOLLOWING') === 'PRECEDING' ? -distance : distance;
}

function parseDistance(tokens: Tokens): number {
  const { at, kind, text } = tokens.peek();
  const distance = parseLiteral(tokens);
  if (kind === 'number') return Number(text);
  if (distance?.interval !== 'millis') throw tokens.error('Expected a number, or an interval of days or less,', at);
  return distance.value as number;
}
