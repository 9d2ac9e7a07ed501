import type { Content } from '@headrace/sdk';
import { jsonTextOf } from '@headrace/sdk/json';
import type { SqlDialectName } from '@headrace/sdk/pool';

const QUOTED = String.raw`'[^']*'|"[^"]*"`;
const BLOCK_COMMENT = String.raw`/\*[^]*?\*/`;
const COMMENTS = String.raw`--.*|${BLOCK_COMMENT}`;
const BACKTICKS = '`[^`]*`';
const escapable = (quote: string): string => String.raw`${quote}[^${quote}\\]*(?:\\[^][^${quote}\\]*)*${quote}`;
const POSTGRES_STRINGS = String.raw`(?<![\w$])(?:[eE](?:${escapable("'")})+|\$([A-Za-z_]\w*|)\$[^]*?\$\1\$)`;

/** Each finds, in order, what is not code and the marks `;`, `?` and `??`. */
const scanner = (...skipped: string[]): RegExp => new RegExp([...skipped, String.raw`;|\?\??`].join('|'), 'g');
const SCANNERS: Record<SqlDialectName, RegExp> = {
  postgresql: scanner(POSTGRES_STRINGS, QUOTED, COMMENTS),
  mysql: scanner(escapable("'"), escapable('"'), BACKTICKS, String.raw`(?:#|--\s).*`, BLOCK_COMMENT),
  sqlite: scanner(QUOTED, BACKTICKS, String.raw`\[[^\]]*\]`, COMMENTS),
  sqlserver: scanner(QUOTED, String.raw`\[[^\]]*\]`, COMMENTS),
};

const LEADING_COMMENTS = /^(?:\s|--.*|\/\*(?!!)[^]*?\*\/)+/;
/** Statements with a body between BEGIN and END, whose semicolons end nothing. */
const OPEN_BODY = /^create\b[^;]*?\b(?:trigger|procedure|function|event)\b[^;$']*\bbegin\b(?![^]*;\s*end\s*$)/i;

/** From the first keyword on. */
export const withoutLeadingComments = (sql: string): string => sql.replace(LEADING_COMMENTS, '');

/** The statements of a script, without empty ones. */
export function splitStatements(sql: string, dialect: SqlDialectName): string[] {
  if (!sql.includes(';')) return [sql];
  const statements: string[] = [];
  let start = 0;
  for (const { 0: token, index } of sql.matchAll(SCANNERS[dialect])) {
    if (token !== ';' || OPEN_BODY.test(withoutLeadingComments(sql.slice(start, index)))) continue;
    statements.push(sql.slice(start, index));
    start = index + 1;
  }
  return [...statements, sql.slice(start)].filter((statement) => withoutLeadingComments(statement) !== '');
}

/** Replaces each `?` that stands for a value, counting from 1. As in JDBC, `??` is a question mark. */
export function replacePlaceholders(sql: string, dialect: SqlDialectName, spell: (number: number) => string): string {
  if (!sql.includes('?')) return sql;
  let count = 0;
  return sql.replace(SCANNERS[dialect], (token) => (token === '?' ? spell(++count) : token === '??' ? '?' : token));
}

export function countPlaceholders(sql: string, dialect: SqlDialectName): number {
  let count = 0;
  replacePlaceholders(sql, dialect, (number) => String((count = number)));
  return count;
}

/** A list of statements as NiFi's properties hold it: divided by `;`, with `\;` for a semicolon within one. */
export const parseStatementList = (text: string): string[] =>
  text.split(/(?<!\\);/).flatMap((statement) => statement.replaceAll('\\;', ';').trim() || []);

/** SQL in a FlowFile's content, which an editor may have saved with a byte order mark. */
export const sqlOf = (content: Content): string => jsonTextOf(content).replace(/^\ufeff/, '');
