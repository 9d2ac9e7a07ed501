import { UnsupportedError } from '@headrace/sdk';
import { parseExpression, parseExpressions } from './expressions.ts';
import { parseQuery, seesQuery } from './queries.ts';
import type { Tokens } from './tokens.ts';
import type { Alias, From, Join } from './tree.ts';

/** Undefined if no list of names comes next. */
export const parseNames = (tokens: Tokens): string[] | undefined =>
  tokens.sees('(') ? tokens.enclosed(() => tokens.list(() => tokens.name())) : undefined;

export function parseFrom(tokens: Tokens): From {
  let left = parseTable(tokens);
  for (let join; (join = parseJoin(tokens, left));) left = join;
  const refused = tokens.takeOneOf('PIVOT', 'UNPIVOT', 'MATCH_RECOGNIZE', 'TABLESAMPLE');
  if (refused) throw new UnsupportedError(tokens.error(`${refused} is not supported,`, tokens.peek(-1).at).message);
  return left;
}

function parseJoin(tokens: Tokens, left: From): Join | undefined {
  if (tokens.take(',') || tokens.take('CROSS', 'JOIN'))
    return { kind: 'join', type: 'INNER', left, right: parseTable(tokens) };
  const isNatural = tokens.take('NATURAL');
  const type = tokens.takeOneOf('INNER', 'LEFT', 'RIGHT', 'FULL');
  if (!isNatural && type === undefined && !tokens.sees('JOIN')) return undefined;
  tokens.take('OUTER');
  tokens.expect('JOIN');
  const join = { kind: 'join', type: type ?? 'INNER', left, right: parseTable(tokens) } as const;
  if (isNatural) return { ...join, using: 'natural' };
  if (tokens.expectOneOf('ON', 'USING') === 'ON') return { ...join, on: parseExpression(tokens) };
  return { ...join, using: tokens.enclosed(() => tokens.list(() => tokens.name())) };
}

function parseAlias(tokens: Tokens): Alias | undefined {
  return tokens.take('AS') || tokens.seesName() ? { name: tokens.name(), columns: parseNames(tokens) } : undefined;
}

function parseTable(tokens: Tokens): From {
  const lateral = tokens.take('LATERAL');
  if (tokens.take('UNNEST')) {
    const args = tokens.enclosed(() => parseExpressions(tokens));
    return { kind: 'unnest', args, ordinality: tokens.take('WITH', 'ORDINALITY'), alias: parseAlias(tokens) };
  }
  if (tokens.sees('(')) {
    if (!seesQuery(tokens, 1)) return tokens.enclosed(() => parseFrom(tokens));
    return { kind: 'derived', query: tokens.enclosed(() => parseQuery(tokens)), lateral, alias: parseAlias(tokens) };
  }
  const name = tokens.name();
  return { kind: 'table', name, alias: parseAlias(tokens) ?? { name } };
}
