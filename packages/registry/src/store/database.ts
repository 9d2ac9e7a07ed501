export type SqlValue = string | number | Uint8Array;

export interface Sql {
  /** Runs one statement, whose parameters are written `?`. */
  query<Row>(statement: string, ...values: SqlValue[]): Promise<Row[]>;
}

export interface Database extends Sql {
  readonly types: { readonly bytes: string; readonly serialKey: string };
  /**
   * Runs `work` as a transaction that excludes those of every other process, and that is on disk once this resolves.
   * A process runs one at a time.
   */
  exclusively<T>(work: (sql: Sql) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}
