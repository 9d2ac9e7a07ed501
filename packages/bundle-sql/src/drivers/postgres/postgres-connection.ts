import { once } from 'node:events';
import { createConnection } from 'node:net';
import type { Duplex } from 'node:stream';
import type pg from 'pg';
import { serialize, type DatabaseError } from 'pg-protocol';
import type { BackendMessage, CommandCompleteMessage, RowDescriptionMessage } from 'pg-protocol/dist/messages.js';
import { SqlError } from '../../sql/sql-error.ts';
import { replacePlaceholders } from '../../sql/statements.ts';
import type { Connection, Outcome, Parameter, Receiver, ResultColumn, Statement } from '../connection.ts';
import { DataRows } from './data-rows.ts';
import { describeColumn, inputText, parameterOid } from './types.ts';
import { readMessages } from './wire.ts';

/** Deadlocks and serialization failures, a lack of resources, a lock that is not to be had, and cancellation. */
const TRANSIENT = /^(?:40|53|55P03|57014)/;
const COPY_DATA = 0x64;
/** Sent in pieces of this many, the server works on one while the next is made. */
const MESSAGES_AT_ONCE = 400;

/** What is known of the answer to one request. Each ends with ReadyForQuery. */
interface Exchange {
  readonly receiver: Receiver | undefined;
  readonly table: string | undefined;
  readonly done: () => void;
  columns: readonly ResultColumn[];
  tableOid: number;
  updateCount: number;
  error?: unknown;
}

/** `pg` has logged in. From then on this speaks the protocol itself, to pipeline requests and keep rows as bytes. */
export class PostgresConnection implements Connection {
  private readonly client: pg.Client;
  private readonly socket: Duplex;
  private readonly typesText: boolean;
  private readonly exchanges: Exchange[] = [];
  private readonly tableNames = new Map<number, string | undefined>([[0, undefined]]);
  private heldBack: string[] = [];
  private broken: Error | undefined;

  constructor(client: pg.Client, typesText: boolean) {
    this.client = client;
    this.typesText = typesText;
    this.socket = client.connection.stream.removeAllListeners('data');
    this.socket.on('error', (error) => (this.broken ??= error));
    this.socket.on('close', () => {
      this.broken ??= new Error('The database closed the connection.');
      for (const exchange of this.exchanges.splice(0)) {
        exchange.error ??= this.broken;
        exchange.done();
      }
    });
    readMessages(this.socket, {
      message: (message) => this.onMessage(message),
      rows: (...place) => this.tell((receiver, { columns }) => receiver.rows(new DataRows(columns, ...place))),
    });
  }

  control(sql: string): void {
    this.heldBack.push(sql);
  }

  async run(statement: Statement, receiver?: Receiver): Promise<Outcome> {
    const table = receiver?.wantsTable ? await this.sourceTable(statement) : undefined;
    const messages = [this.parse(statement), bind(statement.parameters), serialize.describe({ type: 'P' })];
    const send = (): void => this.write([...messages, serialize.execute(), serialize.sync()]);
    return { updateCount: (await this.request(send, receiver, table)).updateCount };
  }

  async runAll(statements: readonly Statement[]): Promise<void> {
    await this.request(() => {
      let messages: Buffer[] = [];
      let last: Statement | undefined;
      for (const statement of statements) {
        if (statement.sql !== last?.sql || !sameTypes(statement, last)) {
          messages.push(this.parse((last = statement)));
        }
        messages.push(bind(statement.parameters), serialize.execute());
        if (messages.length < MESSAGES_AT_ONCE) continue;
        this.write(messages);
        messages = [];
      }
      this.write([...messages, serialize.sync()]);
    });
  }

  async copy(sql: string, chunks: Iterable<Buffer>): Promise<void> {
    await this.request(async (exchange) => {
      // A server that refuses the statement discards the data, so there is no need to wait for its word.
      this.socket.write(serialize.query(sql));
      try {
        for (const chunk of chunks) {
          const header = Buffer.alloc(5, COPY_DATA);
          header.writeUInt32BE(chunk.length + 4, 1);
          this.socket.write(header);
          await new Promise((resolve) => this.socket.write(chunk, () => setImmediate(resolve)));
          if (exchange.error !== undefined) break;
        }
        this.socket.write(serialize.copyDone());
      } catch (error) {
        exchange.error ??= error;
        this.socket.write(serialize.copyFail('The input is malformed.'));
      }
    });
  }

  async cancel(): Promise<void> {
    const { host, port, processID, secretKey } = this.client as pg.Client & { processID: number; secretKey: number };
    await once(createConnection({ host, port }).end(serialize.cancel(processID, secretKey)).resume(), 'close');
  }

  close(): void {
    this.socket.end(serialize.end(), () => this.socket.destroy());
  }

  /** The unnamed statement, which connection poolers allow. */
  private parse({ sql, parameters, types }: Statement): Buffer {
    if (sql.includes('\0')) throw new SqlError('The statement holds a NUL character, which PostgreSQL does not take.');
    const text = replacePlaceholders(sql, 'postgresql', (number) => (parameters?.length ? `$${number}` : '?'));
    return serialize.parse({ text, types: types?.map((type) => parameterOid(type, this.typesText)) });
  }

  private write(messages: readonly Buffer[]): void {
    this.socket.write(Buffer.concat(messages));
  }

  private async request(
    send: (exchange: Exchange) => void | Promise<void>,
    receiver?: Receiver,
    table?: string,
  ): Promise<Exchange> {
    if (this.broken) throw this.broken;
    const expect = (own?: Receiver): [Exchange, Promise<void>] => {
      const done = new Promise<void>((resolve) => {
        this.exchanges.push({ receiver: own, table, done: resolve, columns: [], tableOid: 0, updateCount: 0 });
      });
      return [this.exchanges.at(-1)!, done];
    };
    const [control] = this.heldBack.length > 0 ? expect() : [];
    if (control) this.socket.write(serialize.query(this.heldBack.splice(0).join(';')));
    const [exchange, done] = expect(receiver);
    try {
      await send(exchange);
    } catch (error) {
      exchange.error ??= error;
      this.socket.write(serialize.sync());
    }
    await done;
    const error = control?.error ?? exchange.error;
    if (error !== undefined) throw error;
    return exchange;
  }

  private async sourceTable(statement: Statement): Promise<string | undefined> {
    const describe = [this.parse(statement), serialize.describe({ type: 'S' }), serialize.sync()];
    const { tableOid } = await this.request(() => this.write(describe));
    if (!this.tableNames.has(tableOid)) {
      await this.run(
        { sql: 'SELECT relname FROM pg_catalog.pg_class WHERE oid = ?', parameters: [tableOid] },
        { columns: () => {}, rows: (rows) => this.tableNames.set(tableOid, rows.values(0)[0] as string) },
      );
    }
    return this.tableNames.get(tableOid);
  }

  private onMessage(message: BackendMessage): void {
    const exchange = this.exchanges[0];
    if (exchange === undefined) {
      if (message.name === 'error') this.broken ??= sqlError(message as DatabaseError);
    } else if (message.name === 'readyForQuery') {
      this.exchanges.shift()!.done();
    } else if (message.name === 'error') {
      exchange.error ??= sqlError(message as DatabaseError);
    } else if (message.name === 'commandComplete') {
      const [, count = 0] = /^(?!SELECT).* (\d+)$/.exec((message as CommandCompleteMessage).text) ?? [];
      exchange.updateCount = Number(count);
    } else if (message.name === 'rowDescription') {
      const { fields } = message as RowDescriptionMessage;
      exchange.tableOid = fields[0]?.tableID ?? 0;
      exchange.columns = fields.map(({ name, dataTypeID, dataTypeModifier }) => ({
        ...describeColumn(name, dataTypeID, dataTypeModifier),
        table: exchange.table,
      }));
      this.tell((receiver) => receiver.columns(exchange.columns));
    }
  }

  private tell(call: (receiver: Receiver, exchange: Exchange) => void): void {
    const exchange = this.exchanges[0]!;
    try {
      if (exchange.receiver && exchange.error === undefined) call(exchange.receiver, exchange);
    } catch (error) {
      exchange.error = error;
    }
  }
}

const sameTypes = ({ types: left }: Statement, { types: right }: Statement): boolean =>
  left === right || left?.join() === right?.join();

const bind = (parameters: readonly Parameter[] = []): Buffer =>
  serialize.bind({ values: parameters.map((value) => (value === null ? null : inputText(value))) });

function sqlError({ message, detail, hint, where, code }: DatabaseError): SqlError {
  const text = [message, detail, hint, where && `(${where})`].filter(Boolean).join('. ').replaceAll('.. ', '. ');
  return new SqlError(text, { sqlState: code, isTransient: TRANSIENT.test(code ?? '') });
}
