import type { Session } from '../pools/session.ts';
import { tableName } from '../sql/names.ts';
import { plainName, type Watermarks } from './watermarks.ts';

/** Names and clauses are SQL. */
export interface PageRequest {
  readonly table: string;
  readonly maxColumns: readonly string[];
  readonly selected: string | undefined;
  readonly condition: string | undefined;
  readonly size: number;
  readonly rangeColumn: string | undefined;
  readonly order: string | undefined;
}

export interface Page {
  readonly sql: string;
  readonly condition: string;
  readonly limit?: number | undefined;
  readonly offset?: number | bigint;
}

export interface Pages {
  readonly count: number;
  readonly condition: string;
  at(index: number): Page;
}

/** Divides the rows that are new into queries, and moves the marks past them. */
export async function planPages(session: Session, marks: Watermarks, request: PageRequest): Promise<Pages> {
  const { table, maxColumns, size, rangeColumn } = request;
  const conditions = [...(await marks.lowerBounds()), ...(request.condition ? [`(${request.condition})`] : [])];
  const counts = ['COUNT(*)', `COUNT(${maxColumns[0] ?? '*'})`];
  const measures = size === 0 ? [] : rangeColumn ? [`MIN(${rangeColumn})`, `MAX(${rangeColumn})`] : counts;
  const { maxima, others } = await marks.measure(conditions, measures);
  const hasNulls = measures === counts && others[0] !== others[1];
  for (const [index, column] of maxColumns.entries()) {
    const bound = maxima[index] && `${column} <= ${maxima[index].literal}`;
    if (bound) conditions.push(hasNulls ? `(${bound} OR ${column} IS NULL)` : bound);
    // Without an upper bound, a row that arrives before the query runs would be read twice.
    else if (index === 0 && size === 0) conditions.push(`${column} IS NULL`);
  }
  const condition = conditions.join(' AND ') || '1=1';
  const select = (where: string): string => `SELECT ${request.selected ?? '*'} FROM ${table} WHERE ${where}`;

  let pages: Omit<Pages, 'condition'>;
  if (size === 0) {
    pages = { count: 1, at: () => ({ sql: select(condition), condition }) };
  } else if (rangeColumn) {
    const [lowest, highest] = others.map((value) =>
      value === null ? undefined : wholeNumber(String(value), rangeColumn),
    );
    const count = lowest === undefined ? 0 : Number((highest! - lowest) / BigInt(size)) + 1;
    const at = (index: number): Page => {
      const offset = lowest! + BigInt(index) * BigInt(size);
      const start = `${rangeColumn} >= ${offset}`;
      if (index === count - 1 && (conditions.length === 0 || request.condition)) {
        const last = [...conditions, `${rangeColumn} <= ${highest}`].join(' AND ');
        return { sql: select(`${last} AND ${start}`), condition: last, offset };
      }
      const range = `${start} AND ${rangeColumn} < ${offset + BigInt(size)}`;
      return { sql: select(`${condition} AND ${range}`), condition, limit: size, offset };
    };
    pages = { count, at };
  } else {
    const count = Math.ceil(Number(others[0]) / size);
    const given = maxColumns.length > 0 || !request.order ? maxColumns : [request.order];
    const order = [...given, ...(count > 1 ? await tieBreakers(session, request, given) : [])].join(', ');
    const ordered = select(condition) + (order && ` ORDER BY ${order}`);
    const at = (index: number): Page => {
      const offset = index * size;
      return { sql: ordered + session.dialect.page(size, offset, order !== ''), condition, limit: size, offset };
    };
    pages = { count, at };
  }
  marks.advance(maxima);
  return { ...pages, condition };
}

function wholeNumber(text: string, column: string): bigint {
  if (/^-?\d+$/.test(text)) return BigInt(text);
  throw new Error(`Column for Value Partitioning must hold whole numbers, but ${column} holds "${text}".`);
}

/** The columns of the primary key that the order lacks. */
async function tieBreakers(
  session: Session,
  { table, selected = '' }: PageRequest,
  order: readonly string[],
): Promise<string[]> {
  if (/\(|\bdistinct\b/i.test(selected)) return [];
  const { dialect } = session;
  const described = await dialect.describeTable(session, tableName({ table }, false, dialect));
  const ordered = new Set(
    order
      .join()
      .split(/[\s,]+/)
      .map(plainName),
  );
  const keys = described?.columns.filter(({ name, isKey }) => isKey && !ordered.has(plainName(name))) ?? [];
  return keys.map(({ name }) => dialect.quote(name));
}
