import type { Column, DataType, Moment } from '@headrace/records';
import type { JdbcTypeName, SqlColumn, SqlValue } from '@headrace/sdk/pool';

export type Parameter = SqlValue | Moment;

export interface Statement {
  readonly sql: string;
  /** One for each `?`. */
  readonly parameters?: readonly Parameter[] | undefined;
  /** Where a type is missing, the database works it out from the statement. */
  readonly types?: readonly (JdbcTypeName | undefined)[] | undefined;
  /** It ends transactions by itself, so it must run outside the flow's. */
  readonly standsAlone?: boolean | undefined;
}

export interface ResultColumn extends SqlColumn {
  /** The type of an array's items. */
  readonly element?: JdbcTypeName | undefined;
  readonly isUnsigned?: boolean;
  /** Its JDBC driver gives a wall-clock time, not an instant. */
  readonly isLocalTime?: boolean;
  /** The table that it comes from, where the database tells. */
  readonly table?: string | undefined;
}

/** Some rows of a result, a thousand or so. */
export interface Rows {
  readonly length: number;
  values(column: number): SqlValue[];
  /** The column without decoding it, if the bytes that the database sent are what a record holds for this type. */
  slices?(column: number, type: DataType): Column | undefined;
}

/** Takes what a statement returns. Rows are readable only during the call. If it throws, the statement fails. */
export interface Receiver {
  /** Whether `ResultColumn.table` is worth another round trip. */
  readonly wantsTable?: boolean;
  /** Starts a result set. */
  columns(columns: readonly ResultColumn[]): void;
  rows(rows: Rows): void;
}

export interface Outcome {
  readonly updateCount: number;
  readonly generatedKey?: SqlValue | undefined;
  readonly hasWarnings?: boolean;
}

/** One open connection. It does one thing at a time, and throws an `SqlError` for what the database refuses. */
export interface Connection {
  /** Runs a statement that steers the transaction. It may be held back, and sent with the next request. */
  control(sql: string): void | Promise<void>;
  run(statement: Statement, receiver?: Receiver): Promise<Outcome>;
  /** In order, up to the first that fails. */
  runAll(statements: readonly Statement[]): Promise<void>;
  /** PostgreSQL's `COPY … FROM STDIN`. */
  copy?(sql: string, chunks: Iterable<Buffer>): Promise<void>;
  /** Asks the server to give up the running statement. */
  cancel(): Promise<void>;
  close(): void;
}

export const ROWS_AT_ONCE = 1000;

/** For drivers that give an array for each row. */
export function decodedRows(
  rows: readonly (readonly unknown[])[],
  decoders: readonly ((value: unknown) => SqlValue)[],
): Rows {
  return {
    length: rows.length,
    values: (column) => rows.map((row) => (row[column] === null ? null : decoders[column]!(row[column]))),
  };
}

/** Gathers the rows of a driver that sends them singly. It keeps the receiver's error until `finish`. */
export class RowGatherer {
  private readonly receiver: Receiver | undefined;
  private decoders: readonly ((value: unknown) => SqlValue)[] = [];
  private rows: unknown[][] = [];
  private failure: { error: unknown } | undefined;

  constructor(receiver: Receiver | undefined) {
    this.receiver = receiver;
  }

  start(columns: readonly ResultColumn[], decoders: readonly ((value: unknown) => SqlValue)[]): void {
    this.flush();
    this.decoders = decoders;
    this.tell((receiver) => receiver.columns(columns));
  }

  add(row: unknown[]): void {
    if (this.rows.push(row) === ROWS_AT_ONCE) this.flush();
  }

  finish(): void {
    this.flush();
    if (this.failure) throw this.failure.error;
  }

  private flush(): void {
    if (this.rows.length > 0) this.tell((receiver) => receiver.rows(decodedRows(this.rows, this.decoders)));
    this.rows = [];
  }

  private tell(call: (receiver: Receiver) => void): void {
    try {
      if (this.receiver && !this.failure) call(this.receiver);
    } catch (error) {
      this.failure = { error };
    }
  }
}
