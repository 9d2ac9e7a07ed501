import { property, type FlowFile, type PerFlowFile, type State } from '@headrace/sdk';
import type { SqlValue } from '@headrace/sdk/pool';
import type { ResultColumn } from '../drivers/connection.ts';
import type { Session } from '../pools/session.ts';
import { dialectProperties, poolProperty, timeoutProperty } from '../properties.ts';
import { familyOf, isNumeric } from '../sql/families.ts';

const NUMBER = /^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i;

/** For the processors that read a table bit by bit. */
export const tableProperties = {
  pool: poolProperty,
  ...dialectProperties,
  table: property.text('Table Name', { required: true, expressions: 'flowfile', description: 'The table to read.' }),
  columns: property.text('Columns to Return', {
    expressions: 'flowfile',
    description: 'What follows SELECT. By default, all columns.',
  }),
  condition: property.text('Additional WHERE Clause', {
    formerly: ['db-fetch-where-clause', 'Additional WHERE clause'],
    expressions: 'flowfile',
    description: 'A condition that the rows must also meet.',
  }),
  maxColumns: property.list('Maximum-value Columns', {
    expressions: 'flowfile',
    description:
      'Columns that only grow. A row is new if the first is above the largest value seen, and no other is below its own.',
  }),
  timeout: timeoutProperty,
};

export const initialValueProperty = property.text('initial.maxvalue.<column>', {
  expressions: 'flowfile',
  description: 'The value to start after, while none is stored for that column.',
});

export const whereClause = (conditions: readonly string[]): string =>
  conditions.length === 0 ? '' : ` WHERE ${conditions.join(' AND ')}`;

export const plainName = (name: string): string => name.toLowerCase().replace(/["`[\]]/g, '');

export interface WatermarkSource {
  readonly session: Session;
  /** The server and database. */
  readonly place: string;
  readonly table: string;
  /** What follows FROM. */
  readonly from: string;
  readonly columns: readonly string[];
  readonly initialValues: ReadonlyMap<string, PerFlowFile<string>>;
  readonly flowFile?: FlowFile | undefined;
}

/** A value of a column, as it is stored and as SQL. */
export interface Mark {
  readonly text: string;
  readonly literal: string;
}

/**
 * How far one table has been read. Only the database compares values, so that its collation and precision count.
 * Its methods belong within `session.atomically`.
 */
export class Watermarks {
  private readonly state: State;
  private readonly source: WatermarkSource;

  constructor(state: State, source: WatermarkSource) {
    this.state = state;
    this.source = source;
  }

  /** By column, the stored value or else the initial one. */
  current(): (string | undefined)[] {
    const { columns, initialValues, flowFile } = this.source;
    return columns.map((column) => {
      const initial = [...initialValues].find(([name]) => plainName(name) === `initial.maxvalue.${plainName(column)}`);
      return this.state.get(this.key(column)) ?? (initial?.[1](flowFile) || undefined);
    });
  }

  /** The conditions that only new rows meet. */
  async lowerBounds(): Promise<string[]> {
    const bounds: string[] = [];
    for (const [index, text] of this.current().entries()) {
      if (text === undefined) continue;
      const column = this.source.columns[index]!;
      const isNumber = NUMBER.test(text) && (await this.isNumberColumn(column));
      bounds.push(
        `${column} ${index === 0 ? '>' : '>='} ${isNumber ? text : this.source.session.dialect.literal(text)}`,
      );
    }
    return bounds;
  }

  /** The largest value of each column among these rows, and what the `others` expressions give. */
  async measure(
    conditions: readonly string[],
    others: readonly string[] = [],
  ): Promise<{ maxima: (Mark | undefined)[]; others: readonly SqlValue[] }> {
    const { columns, from } = this.source;
    const selected = [...columns.map((column) => `MAX(${column})`), ...others];
    if (selected.length === 0) return { maxima: [], others: [] };
    const sql = `SELECT ${selected.join(', ')} FROM ${from}${whereClause(conditions)}`;
    const result = await this.source.session.fetch({ sql });
    const row = result.rows[0]!;
    const maxima = columns.map((_, index) => this.markOf(row[index], result.columns[index]!));
    return { maxima, others: row.slice(columns.length) };
  }

  /** The first column's value in the `count`th of these rows, if there are that many. */
  async valueAt(count: number, conditions: readonly string[]): Promise<Mark | undefined> {
    const { columns, from, session } = this.source;
    const where = whereClause([...conditions, `${columns[0]} IS NOT NULL`]);
    const sql = `SELECT ${columns[0]} FROM ${from}${where} ORDER BY 1${session.dialect.page(1, count - 1, true)}`;
    const result = await session.fetch({ sql });
    return this.markOf(result.rows[0]?.[0], result.columns[0]!);
  }

  /** True only the first time. An empty table leaves no value that would tell. */
  begin(): boolean {
    const key = this.key('(begun)');
    if (this.state.get(key) !== undefined) return false;
    this.state.set(key, 'true');
    return true;
  }

  advance(maxima: readonly (Mark | undefined)[]): void {
    for (const [index, mark] of maxima.entries())
      if (mark) this.state.set(this.key(this.source.columns[index]!), mark.text);
  }

  private key(column: string): string {
    return `${this.source.place} ${this.source.table} ${plainName(column)}`;
  }

  private async isNumberColumn(column: string): Promise<boolean> {
    const { from, session } = this.source;
    // In SQLite, only a value tells the type of an expression.
    const some = session.dialect.name === 'sqlite' ? `${column} IS NOT NULL LIMIT 1` : '1 = 0';
    const { columns } = await session.fetch({ sql: `SELECT ${column} FROM ${from} WHERE ${some}` });
    return isNumeric(familyOf(columns[0]!.type));
  }

  private markOf(value: SqlValue | undefined, column: ResultColumn): Mark | undefined {
    if (value === undefined || value === null) return undefined;
    if (typeof value === 'object' || typeof value === 'boolean') {
      throw new Error(`A Maximum-value Column is of type ${column.typeName}. Use a number, a time or text.`);
    }
    const { dialect } = this.source.session;
    const family = familyOf(column.type);
    // A float is compared as the double that it widens to.
    let text = String(column.type === 'REAL' ? Math.fround(value as number) : value);
    // MySQL's offset is ours, from the URL. The server goes by its own clock.
    if (dialect.name === 'mysql' && family === 'timestamp') text = text.replace(/(?:Z|[+-]\d\d:\d\d)$/, '');
    return { text, literal: isNumeric(family) && NUMBER.test(text) ? text : dialect.literal(text) };
  }
}
