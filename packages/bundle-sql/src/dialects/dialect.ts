import type { DataType } from '@headrace/records';
import type { SqlDialectName, SqlSession } from '@headrace/sdk/pool';
import type { ResultColumn } from '../drivers/connection.ts';
import type { TableName } from '../sql/names.ts';

export interface TableColumn extends ResultColumn {
  readonly isNullable: boolean;
  /** It takes no null and has no default. */
  readonly isRequired: boolean;
  readonly isKey: boolean;
}

export interface Table {
  /** Its whole name, quoted. */
  readonly sql: string;
  readonly columns: readonly TableColumn[];
  /** Whether COPY does to it exactly what INSERT does. */
  readonly takesCopy?: boolean;
}

export interface ListedTable extends TableName {
  /** `TABLE`, `VIEW` and so on, as JDBC names them. */
  readonly type: string;
  readonly remarks?: string | undefined;
}

/** Quoted names. `onConflict` is what happens to a row whose keys are taken. */
export interface Insertion {
  readonly table: string;
  readonly columns: readonly string[];
  readonly keys: readonly string[];
  readonly onConflict: 'update' | 'ignore';
}

/** How one family of databases spells things. */
export interface Dialect {
  readonly name: SqlDialectName;
  /** How many values one statement should bind at most. */
  readonly maxParameters: number;
  /** Whether one statement of `merge` may hold the same key twice. */
  readonly mergesRepeatedKeys: boolean;
  readonly transactions: {
    readonly begin: string;
    readonly savepoint: (name: string) => string;
    readonly rollBackTo: (name: string) => string;
    readonly release?: (name: string) => string;
    /** A query that gives a row if any constraint waits for the commit, and the statements that check those now. */
    readonly deferred?: { readonly find: string; readonly check: readonly string[] };
    /** Statements that commit the transaction by themselves. */
    readonly commitsItself?: RegExp;
    /** Statements that cannot run within a transaction. */
    readonly standsAlone?: RegExp;
  };
  readonly quote: (name: string) => string;
  /** A table's whole name, quoted. */
  readonly qualify: (name: TableName) => string;
  /** The stored form of a name that is written without quotes. */
  readonly fold: (name: string) => string;
  /** Only for SQL that leaves as text. Everything else binds its values. */
  readonly literal: (text: string) => string;
  /** What follows ORDER BY to take a page of rows. */
  page(limit: number, offset: number, isOrdered: boolean): string;
  /** `rows` is what follows VALUES. */
  merge(insertion: Insertion, rows: string): string;
  columnType(type: DataType, isKey: boolean): string;
  /** Undefined if there is no such table. */
  describeTable(session: SqlSession, name: TableName): Promise<Table | undefined>;
  listTables(session: SqlSession): Promise<ListedTable[]>;
}
