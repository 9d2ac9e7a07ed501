import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { stateKey, type StateRecord, type StateStore, type StoredState } from '@headrace/engine';
import { describeError, HeadraceError, Secret } from '@headrace/sdk';
import pg from 'pg';

const FORMAT = 1;
const LOCK_POLL = 1000;
const QUERY_TIMEOUT = 30_000;
/** So that the server frees the lock of a replica whose machine has vanished, in about half a minute. */
const NOTICE_DEAD_CLIENT =
  'SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3';
/** The lock keeps replicas that start together from creating it twice. */
const CREATE_TABLE = `SELECT pg_advisory_xact_lock(hashtextextended('headrace_state', 1));
  CREATE TABLE IF NOT EXISTS headrace_state (
    flow text NOT NULL, key text NOT NULL, format integer NOT NULL, record text NOT NULL, PRIMARY KEY (flow, key))`;
/** One statement, and so all or nothing. A change without a record is a deletion. */
const WRITE = `WITH changes AS (SELECT * FROM unnest($2::text[], $3::text[]) AS change (key, record)),
  deleted AS (DELETE FROM headrace_state WHERE flow = $1 AND key IN (SELECT key FROM changes WHERE record IS NULL))
  INSERT INTO headrace_state SELECT $1, key, ${FORMAT}, record FROM changes WHERE record IS NOT NULL
  ON CONFLICT (flow, key) DO UPDATE SET format = excluded.format, record = excluded.record`;

interface Row {
  readonly flow: string;
  readonly format: number;
  readonly record: string;
}

async function connect(url: string, onLost: (error: Error) => void = () => {}): Promise<pg.Client> {
  // Marks the password, so that no message shows it.
  const password = URL.parse(url)?.password;
  if (password) new Secret(password);
  const client = new pg.Client({
    connectionString: url,
    connectionTimeoutMillis: 10_000,
    query_timeout: QUERY_TIMEOUT,
    keepAlive: true,
  });
  try {
    await client.on('error', onLost).connect();
    await client.query(NOTICE_DEAD_CLIENT);
    const { rows } = await client.query<{ found: unknown }>("SELECT to_regclass('headrace_state') AS found");
    if (!rows[0]!.found) await client.query(CREATE_TABLE);
    return client;
  } catch (error) {
    await client.end();
    throw new HeadraceError('unreadable-state', `Cannot open the state in PostgreSQL: ${describeError(error)}`);
  }
}

function recordOf({ flow, format, record }: Row): StateRecord {
  if (format === FORMAT) return JSON.parse(record) as StateRecord;
  throw new HeadraceError(
    'unreadable-state',
    `The state of "${flow}" has format ${format}, which needs a later Headrace.`,
  );
}

/** The state of every flow in a database. It takes no lock. */
export async function storedPostgresState(url: string): Promise<StoredState[]> {
  const client = await connect(url);
  const { rows } = await client
    .query<Row>('SELECT * FROM headrace_state ORDER BY flow, key')
    .finally(() => client.end());
  return [...new Set(rows.map(({ flow }) => flow))].map((flow) => ({
    format: FORMAT,
    flow,
    records: rows.filter((row) => row.flow === flow).map(recordOf),
  }));
}

/**
 * A flow's state, shared by its replicas and held by one at a time. The connection that holds the lock also does the
 * writing, so a replica that has lost the lock cannot write.
 */
export class PostgresStateStore implements StateStore {
  private readonly url: string;
  private readonly flow: string;
  private readonly loss = new AbortController();
  private connection: Promise<pg.Client> | undefined;

  constructor(url: string, flow: string) {
    this.url = url;
    this.flow = flow;
  }

  /** Aborts if the connection breaks. Another replica may then have the state, so this one must stop. */
  get lost(): AbortSignal {
    return this.loss.signal;
  }

  /** Returns true with the lock, so that `open` will succeed; or false once `stop` has aborted. */
  async waitForLock(stop: AbortSignal): Promise<boolean> {
    while (!stop.aborted && !(await this.tryLock())) await sleep(LOCK_POLL);
    return !stop.aborted;
  }

  async open(): Promise<readonly StateRecord[]> {
    if (!(await this.tryLock())) throw new HeadraceError('locked', `Another process has the state of "${this.flow}".`);
    return (await this.query<Row>('SELECT * FROM headrace_state WHERE flow = $1')).map(recordOf);
  }

  async write(records: readonly StateRecord[]): Promise<void> {
    const keys = records.map((record) => hash('sha256', stateKey(record)));
    const texts = records.map((record) => (Object.keys(record.values).length > 0 ? JSON.stringify(record) : null));
    await this.query(WRITE, keys, texts);
  }

  async close(): Promise<void> {
    const client = await this.connection?.catch(() => undefined);
    this.connection = undefined;
    await client?.end();
  }

  private async tryLock(): Promise<boolean> {
    const [row] = await this.query<{ got: boolean }>('SELECT pg_try_advisory_lock(hashtextextended($1, 0)) AS got');
    return row!.got;
  }

  private async query<Result extends object>(statement: string, ...values: unknown[]): Promise<Result[]> {
    this.connection ??= connect(this.url, (error) =>
      this.loss.abort(
        new HeadraceError('state-lost', `The connection that held the state broke: ${describeError(error)}`),
      ),
    );
    return (await (await this.connection).query<Result>(statement, [this.flow, ...values])).rows;
  }
}
