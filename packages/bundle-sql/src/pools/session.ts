import { formatDuration } from '@headrace/sdk';
import type { JdbcTypeName, SqlResult, SqlSession, SqlValue } from '@headrace/sdk/pool';
import type { Dialect, Table } from '../dialects/dialect.ts';
import type { Connection, Outcome, Parameter, Receiver, ResultColumn, Statement } from '../drivers/connection.ts';
import { SessionLostError, SqlError } from '../sql/sql-error.ts';
import { countPlaceholders, splitStatements, withoutLeadingComments } from '../sql/statements.ts';

const BEGIN = /^(?:begin(?:\s+(?:work|tran|transaction|deferred|immediate|exclusive))*|start\s+transaction)\s*$/i;
const COMMIT = /^(?:commit|end)(?:\s+(?:work|tran|transaction))?\s*$/i;
const ROLLBACK = /^(?:rollback|abort)(?:\s+(?:work|tran|transaction))?\s*$/i;
const QUERY = /^(?:select|with(?![^]*\b(?:insert|update|delete)\b)|values|show|table|explain)\b/i;
const ROW_CHANGE = /^(?:insert|update|delete|merge|replace)\b/i;
const NOTHING: Outcome = { updateCount: 0 };

/** A connection within one transaction of the flow. */
export class Session implements SqlSession {
  readonly dialect: Dialect;
  /** False while it has only been sent queries since its last commit. */
  hasWritten = false;
  /** Whether the last failed work left traces: it committed, or wrote to a table that has no transactions. */
  isPartlyUndone = false;
  /** What is known of tables, until a statement or a rollback may have changed them. */
  readonly tables = new Map<string, Table>();
  private commits = 0;
  private hasDeferred: boolean | undefined;
  private readonly connection: Connection;
  private readonly splitsScripts: boolean;
  private depth = 0;
  private isBusy = false;
  private timeout = 0;
  private lost: SessionLostError | undefined;

  /** The connection has begun its transaction. */
  constructor(connection: Connection, dialect: Dialect, splitsScripts: boolean) {
    this.connection = connection;
    this.dialect = dialect;
    this.splitsScripts = splitsScripts;
  }

  /** Whether it is between units of work, and can take a statement. */
  get isAtRest(): boolean {
    return this.depth === 0 && !this.isBusy && this.lost === undefined;
  }

  execute(sql: string, parameters: readonly SqlValue[] = []): Promise<SqlResult> {
    return this.atomically(() => this.fetch({ sql, parameters, types: parameters.map(typeOfValue) }));
  }

  /** `timeout` limits each statement of the work, in milliseconds. */
  async atomically<T>(work: () => Promise<T>, timeout = this.timeout): Promise<T> {
    const { savepoint, rollBackTo, release } = this.dialect.transactions;
    const name = savepointName(this.depth + 1);
    const { timeout: outerTimeout, commits } = this;
    await this.steer(savepoint(name));
    this.depth++;
    this.timeout = timeout;
    try {
      return await work();
    } catch (error) {
      this.tables.clear();
      const outcome = await this.steer(rollBackTo(name), { confirmed: true, cause: error });
      this.isPartlyUndone = commits !== this.commits || outcome?.hasWarnings === true;
      throw error;
    } finally {
      this.depth--;
      this.timeout = outerTimeout;
      if (release) await this.steer(release(name));
    }
  }

  /** Like `atomically`, and checks what would otherwise be checked at commit, when no FlowFile can be blamed. */
  write<T>(work: () => Promise<T>, timeout?: number): Promise<T> {
    const { deferred } = this.dialect.transactions;
    return this.atomically(async () => {
      const result = await work();
      if (deferred === undefined || !this.hasWritten) return result;
      this.hasDeferred ??= (await this.fetch({ sql: deferred.find })).rows.length > 0;
      if (this.hasDeferred) await this.send((to) => to.runAll(deferred.check.map((sql) => ({ sql }))));
      return result;
    }, timeout);
  }

  /** Whether the script begins or ends transactions, so that it cannot share a savepoint with other work. */
  steersTransactions(sql: string): boolean {
    const parts = this.splitsScripts ? splitStatements(sql, this.dialect.name) : [sql];
    return parts.some((part) => this.isSpecial({ sql: part }));
  }

  async commit(): Promise<void> {
    await this.commitOnly();
    await this.begin();
  }

  /** Ends the session. Without `keep`, its work is undone. */
  async end(keep: boolean): Promise<void> {
    await (keep ? this.commitOnly() : this.steer('ROLLBACK', { confirmed: true }));
    this.lost = new SessionLostError(new Error('The transaction of the flow has ended.'));
  }

  /** Gives up a statement that is under way, and tells whether there was one. */
  async interrupt(): Promise<boolean> {
    if (!this.isBusy) return false;
    this.lost ??= new SessionLostError(new Error('The transaction of the flow was rolled back.'));
    await this.cancel();
    return true;
  }

  /** Like the other ways to run SQL, it belongs within `atomically`. The text may hold several statements. */
  async run(script: Statement, receiver?: Receiver): Promise<Outcome> {
    let outcome = NOTHING;
    for (const statement of this.statementsOf(script)) {
      outcome = await (this.runSpecial(statement, receiver) ??
        this.send((to) => to.run(this.noted(statement), receiver)));
    }
    return outcome;
  }

  /** In order, in as few round trips as the database allows. */
  async runAll(scripts: Iterable<Statement>): Promise<void> {
    const waiting: Statement[] = [];
    const flush = (): Promise<void> | undefined =>
      waiting.length > 0 ? this.send((to) => to.runAll(waiting.splice(0))) : undefined;
    for (const script of scripts) {
      for (const statement of this.statementsOf(script)) {
        if (statement.sql !== waiting.at(-1)?.sql && this.isSpecial(statement)) {
          await flush();
          await this.runSpecial(statement);
        } else waiting.push(this.noted(statement));
      }
    }
    await flush();
  }

  /** Statements without values, whose results are of no interest. */
  async runEach(statements: readonly string[] = []): Promise<void> {
    for (const sql of statements) await this.run({ sql });
  }

  copy(sql: string, chunks: Iterable<Buffer>): Promise<void> {
    this.hasWritten = true;
    return this.send((to) => to.copy!(sql, chunks));
  }

  /** Holds the rows of the last result in memory. */
  async fetch(statement: Statement): Promise<SqlResult & { readonly columns: readonly ResultColumn[] }> {
    let columns: readonly ResultColumn[] = [];
    let rows: SqlValue[][] = [];
    const outcome = await this.run(statement, {
      columns: (given) => ([columns, rows] = [given, []]),
      rows(given) {
        const values = columns.map((_, column) => given.values(column));
        for (let row = 0; row < given.length; row++) rows.push(values.map((column) => column[row]!));
      },
    });
    return { ...outcome, columns, rows };
  }

  private statementsOf(script: Statement): readonly Statement[] {
    const { sql, parameters = [], types } = script;
    if (!this.splitsScripts || !sql.includes(';')) return [script];
    const parts = splitStatements(sql, this.dialect.name);
    let start = 0;
    return parts.map((part, index) => {
      const end = index === parts.length - 1 ? Infinity : start + countPlaceholders(part, this.dialect.name);
      const statement = {
        ...script,
        sql: part,
        parameters: parameters.slice(start, end),
        types: types?.slice(start, end),
      };
      start = end;
      return statement;
    });
  }

  private noted(statement: Statement): Statement {
    const text = withoutLeadingComments(statement.sql);
    if (QUERY.test(text)) return statement;
    this.hasWritten = true;
    if (!ROW_CHANGE.test(text)) this.tables.clear();
    return statement;
  }

  private isSpecial({ sql, standsAlone: isAlone }: Statement): boolean {
    if (isAlone) return true;
    const { commitsItself, standsAlone } = this.dialect.transactions;
    const text = withoutLeadingComments(sql).replace(/;\s*$/, '');
    return [BEGIN, COMMIT, ROLLBACK, commitsItself, standsAlone].some((form) => form?.test(text));
  }

  /** Statements that begin or end transactions would leave the savepoints wrong. Undefined for all others. */
  private runSpecial(statement: Statement, receiver?: Receiver): Promise<Outcome> | undefined {
    if (!this.isSpecial(statement)) return undefined;
    const text = withoutLeadingComments(statement.sql).replace(/;\s*$/, '');
    if (BEGIN.test(text)) return Promise.resolve(NOTHING);
    if (COMMIT.test(text)) return this.commit().then(() => NOTHING);
    if (!ROLLBACK.test(text)) return this.runOutside(statement, receiver);
    return this.steer(this.dialect.transactions.rollBackTo(savepointName(this.depth))).then(() => NOTHING);
  }

  private async runOutside(statement: Statement, receiver?: Receiver): Promise<Outcome> {
    await this.commitOnly();
    this.tables.clear();
    try {
      return await this.send((to) => to.run(statement, receiver));
    } finally {
      await this.begin();
    }
  }

  private async commitOnly(): Promise<void> {
    await this.steer('COMMIT', { confirmed: true });
    this.hasWritten = false;
    this.commits++;
  }

  private async begin(): Promise<void> {
    const { begin, savepoint } = this.dialect.transactions;
    await this.steer(begin);
    for (let depth = 1; depth <= this.depth; depth++) await this.steer(savepoint(savepointName(depth)));
  }

  /** If one of these fails, nothing more is known about the transaction. */
  private async steer(
    sql: string,
    { confirmed = false, cause }: { confirmed?: boolean; cause?: unknown } = {},
  ): Promise<Outcome | void> {
    if (this.lost) throw this.lost;
    try {
      return await (confirmed ? this.connection.run({ sql }) : this.connection.control(sql));
    } catch (error) {
      throw (this.lost = new SessionLostError(cause ?? error));
    }
  }

  private async send<T>(request: (connection: Connection) => Promise<T>): Promise<T> {
    if (this.lost) throw this.lost;
    if (this.isBusy) throw new Error('The session is still running a statement. Await each call before the next.');
    let cancelled: Promise<void> | undefined;
    const timer = this.timeout > 0 ? setTimeout(() => void (cancelled = this.cancel()), this.timeout) : undefined;
    this.isBusy = true;
    try {
      return await request(this.connection);
    } catch (error) {
      if (cancelled === undefined) throw error;
      throw new SqlError(`The statement took longer than ${formatDuration(this.timeout)}.`, { isTransient: true });
    } finally {
      clearTimeout(timer);
      // A request that came late would otherwise hit the next statement.
      await cancelled;
      this.isBusy = false;
    }
  }

  /** A server that cannot be reached to cancel is left to the timeout of the flow. */
  private cancel(): Promise<void> {
    return this.connection.cancel().catch(() => {});
  }
}

const savepointName = (depth: number): string => `headrace_${depth}`;

/** Text has no type of its own, so that it can stand for a date, a decimal or JSON. */
function typeOfValue(value: Parameter): JdbcTypeName | undefined {
  if (typeof value === 'boolean') return 'BOOLEAN';
  if (typeof value === 'bigint') return BigInt.asIntN(64, value) === value ? 'BIGINT' : 'NUMERIC';
  if (typeof value !== 'number') return value instanceof Uint8Array ? 'VARBINARY' : undefined;
  return (value | 0) === value ? 'INTEGER' : Number.isSafeInteger(value) ? 'BIGINT' : 'DOUBLE';
}
