import { DataLossError, defineProcessor, describeError, property, type FlowFile } from '@headrace/sdk';
import type { Fragments } from '@headrace/sdk/binning';
import type { Statement } from '../drivers/connection.ts';
import { earlyCommit } from '../pools/early-commit.ts';
import { databaseOf } from '../pools/pooled-database.ts';
import type { Session } from '../pools/session.ts';
import { poolProperty, writeProperties } from '../properties.ts';
import { textOf } from '../results/result-fields.ts';
import { withArguments } from '../sql/arguments.ts';
import { detailsOf } from '../sql/sql-error.ts';
import { sqlOf, withoutLeadingComments } from '../sql/statements.ts';
import { FragmentedTransactions } from './fragmented-transactions.ts';
import { byDatabase, rejecter, writeTogether, type Reject, type WriteRoutes } from './units.ts';

const STATEMENTS_AT_ONCE = 1000;

interface Item {
  readonly flowFile: FlowFile;
  readonly statement: Statement;
  key?: string | undefined;
}

function withError(flowFile: FlowFile, error: unknown): FlowFile {
  const { vendorCode, sqlState } = detailsOf(error);
  return flowFile.withAttributes({
    'error.message': describeError(error),
    'error.code': vendorCode,
    'error.sql.state': sqlState,
  });
}

const withKey = (flowFile: FlowFile, key: string | undefined): FlowFile =>
  key === undefined ? flowFile : flowFile.withAttributes({ 'sql.generated.key': key });

/** As in its JDBC driver, PostgreSQL's key is the first column of the changed row. */
async function runForKey(session: Session, statement: Statement): Promise<string | undefined> {
  const asks =
    session.dialect.name === 'postgresql' &&
    /^(?:insert|update|delete)\b(?![^]*\breturning\b)/i.test(withoutLeadingComments(statement.sql));
  const sql = asks ? `${statement.sql.replace(/;\s*$/, '')}\nRETURNING *` : statement.sql;
  const { rows, generatedKey } = await session.fetch({ ...statement, sql });
  const key = rows[0]?.[0] ?? generatedKey ?? undefined;
  return key === undefined ? undefined : textOf(key);
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.PutSQL',
  summary: 'Runs a statement that changes the database, for each FlowFile.',
  differences: [
    'A rejected statement sends only its own FlowFile to `failure`, and the rest of the batch is written. `retry` is for locks, deadlocks and timeouts.',
    'A fragmented transaction that can no longer become whole fails, where NiFi waits for ever. If `failure` is auto-terminated, it is parked.',
  ],
  effect: 'writes',
  properties: {
    pool: { ...poolProperty, name: 'JDBC Connection Pool' },
    statement: property.text('SQL Statement', {
      formerly: 'putsql-sql-statement',
      expressions: 'flowfile',
      description: 'If unset, the content of the FlowFile. Each `?` takes its value from `sql.args.N.value`.',
    }),
    joinsFragments: property.boolean('Support Fragmented Transactions', {
      default: 'true',
      description: 'Waits for all FlowFiles with one `fragment.identifier`, and writes all of them, in order, or none.',
    }),
    timeout: property.duration('Transaction Timeout', { description: 'How long to wait for the next of those.' }),
    wantsKeys: property.boolean('Obtain Generated Keys', {
      default: 'false',
      description: 'Writes `sql.generated.key`.',
    }),
    ...writeProperties,
    batchSize: property.tuning('Batch Size'),
  },
  relationships: ['success', 'failure', 'retry'],
  writes: {
    'sql.generated.key': 'With Obtain Generated Keys, the key of the new row.',
    'error.message': 'On failure, the reason.',
    'error.code': "The database's number for the error, if it has one.",
    'error.sql.state': 'Its SQLSTATE.',
  },
  create({ pool, statement, joinsFragments, timeout, wantsKeys, autoCommit, rollsBack }, context) {
    const commitIfNeeded = earlyCommit(context, autoCommit ? 'auto-commit' : 'writer');
    const splits = new FragmentedTransactions(() => context.newContent(), timeout);

    function itemOf(flowFile: FlowFile, { dialect }: Session): Item {
      const sql = statement ? statement(flowFile) : sqlOf(flowFile.content);
      if (sql.trim() === '') throw new Error('The statement is empty.');
      return { flowFile, statement: withArguments(sql, dialect.name, (name) => flowFile.attribute(name)) };
    }

    async function run(session: Session, items: readonly Item[]): Promise<void> {
      if (wantsKeys) for (const item of items) item.key = await runForKey(session, item.statement);
      else await session.runAll(items.map((item) => item.statement));
      context.progress();
    }

    async function writeEach(flowFiles: readonly FlowFile[], to: WriteRoutes, reject: Reject): Promise<void> {
      for (const [database, group] of byDatabase(pool, flowFiles, reject)) {
        const session = await database.session(context.transaction);
        const units: Item[][] = [[]];
        for (const flowFile of group) {
          try {
            const item = itemOf(flowFile, session);
            const isRepeat = units.at(-1)!.at(-1)?.statement.sql === item.statement.sql;
            if (!isRepeat && session.steersTransactions(item.statement.sql)) units.push([item], []);
            else units.at(-1)!.push(item);
          } catch (error) {
            reject(flowFile, error);
          }
        }
        const written: (readonly Item[])[] = [];
        for (const unit of units) {
          const write = (items: readonly Item[]): Promise<void> => session.write(() => run(session, items));
          written.push(
            await writeTogether(session, unit, { write, reject: (item, error) => reject(item.flowFile, error) }),
          );
        }
        await commitIfNeeded(session);
        for (const { flowFile, key } of written.flat()) to.success(withKey(flowFile, key));
      }
    }

    /** Gives the generated keys, in order. */
    async function writeSplit(split: Fragments): Promise<(string | undefined)[]> {
      const fault = split.fault();
      if (fault !== undefined) {
        throw new DataLossError(
          `The fragmented transaction is not whole: ${fault}. To write FlowFiles singly, turn Support Fragmented Transactions off.`,
        );
      }
      const [first] = split.flowFiles;
      const database = databaseOf(pool, first);
      const session = await database.session(context.transaction);
      const keys: (string | undefined)[] = [];
      await session.write(async () => {
        const items: Item[] = [];
        const flush = async (): Promise<void> => {
          await run(session, items);
          for (const { key } of items.splice(0)) if (wantsKeys) keys.push(key);
        };
        for (const flowFile of inOrder(split)) {
          if (databaseOf(pool, flowFile) !== database) throw new Error('The fragments name different databases.');
          if (items.push(itemOf(flowFile, session)) === STATEMENTS_AT_ONCE) await flush();
        }
        await flush();
      });
      await commitIfNeeded(session);
      return keys;
    }

    async function* finishSplit(split: Fragments, to: WriteRoutes, reject: Reject): AsyncGenerator<void, void> {
      let route: (flowFile: FlowFile, index: number) => void;
      let flowFiles: Iterable<FlowFile> = split.flowFiles;
      try {
        const keys = await writeSplit(split);
        flowFiles = inOrder(split);
        route = (flowFile, index) => to.success(withKey(flowFile, keys[index]));
      } catch (error) {
        route = (flowFile) => reject(flowFile, error);
      }
      let index = 0;
      for (const flowFile of flowFiles) {
        route(flowFile, index++);
        if (index % STATEMENTS_AT_ONCE === 0) yield;
      }
    }

    return {
      async *batch(flowFiles, to) {
        const reject = rejecter(to, rollsBack, withError);
        const singles: FlowFile[] = [];
        for (const flowFile of flowFiles) {
          if (!joinsFragments || !FragmentedTransactions.isPiece(flowFile)) {
            singles.push(flowFile);
            continue;
          }
          const whole = splits.add(flowFile);
          if (whole === undefined) continue;
          await writeEach(singles.splice(0), to, reject);
          yield* finishSplit(whole, to, reject);
        }
        await writeEach(singles, to, reject);
      },
      holding: () => splits.holding(),
      async *flush(to, reason) {
        for (const split of splits.abandon(reason === 'final'))
          yield* finishSplit(split, to, rejecter(to, rollsBack, withError));
      },
      reset: () => splits.clear(),
    };
  },
});

const inOrder = (split: Fragments): Iterable<FlowFile> => (split.inOrder ? split.flowFiles : split.sorted());
