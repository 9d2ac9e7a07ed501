import { field, RecordBatch, RecordOutput, RecordSetWriterFactory, Schema, types } from '@headrace/records';
import { defineProcessor, describeError, FlowFile, property } from '@headrace/sdk';
import type { ListedTable } from '../dialects/dialect.ts';
import { earlyCommit } from '../pools/early-commit.ts';
import { databaseOf } from '../pools/pooled-database.ts';
import type { Session } from '../pools/session.ts';
import { poolProperty } from '../properties.ts';
import { rethrowIfLost } from '../sql/sql-error.ts';

const ATTRIBUTES = {
  'db.table.name': 'The name of the table.',
  'db.table.catalog': 'Its catalog, if it has one.',
  'db.table.schema': 'Its schema, if it has one.',
  'db.table.fullname': 'All three, joined by dots.',
  'db.table.type': '`TABLE`, `VIEW` and so on.',
  'db.table.remarks': 'Its comment.',
  'db.table.count': 'With Include Count, the number of its rows.',
};

/** In the order of the attributes. */
const SCHEMA = new Schema([
  field('tableName', types.string, { nullable: false }),
  field('catalog', types.string),
  field('schemaName', types.string),
  field('fullName', types.string, { nullable: false }),
  field('tableType', types.string, { nullable: false }),
  field('remarks', types.string),
  field('rowCount', types.long),
]);

function likePattern(pattern: string): RegExp {
  const source = pattern.replace(/\\?[^]/gu, (token) => {
    if (token === '%' || token === '_') return token === '%' ? '.*' : '.';
    return `\\u{${token.codePointAt(token.length > 1 && token.startsWith('\\') ? 1 : 0)!.toString(16)}}`;
  });
  return new RegExp(`^${source}$`, 'su');
}

async function countRows(session: Session, table: ListedTable): Promise<number> {
  const { rows } = await session.execute(`SELECT COUNT(*) FROM ${session.dialect.qualify(table)}`);
  return Number(rows[0]![0]);
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ListDatabaseTables',
  summary: 'Lists the tables of a database that it has not listed before.',
  input: 'forbidden',
  effect: 'reads',
  properties: {
    pool: { ...poolProperty, formerly: 'list-db-tables-db-connection' },
    catalog: property.text('Catalog', { formerly: 'list-db-tables-catalog', description: 'In MySQL, the database.' }),
    schemas: property.parsed('Schema Pattern', likePattern, {
      formerly: 'list-db-tables-schema-pattern',
      description: 'As for LIKE: `%` is any text, and `_` any character.',
    }),
    names: property.parsed('Table Name Pattern', likePattern, {
      formerly: 'list-db-tables-name-pattern',
      description: 'The same for the names of the tables.',
    }),
    tableTypes: property.list('Table Types', {
      default: 'TABLE',
      formerly: 'list-db-tables-types',
      description: 'Such as `TABLE, VIEW`.',
    }),
    counts: property.boolean('Include Count', {
      default: 'false',
      formerly: 'list-db-include-count',
      description: 'Counts the rows of each table.',
    }),
    writer: property.service('Record Writer', RecordSetWriterFactory, {
      formerly: 'record-writer',
      description: 'Writes one FlowFile with a record for each table, in place of a FlowFile for each.',
    }),
    refresh: property.duration('Refresh Interval', {
      default: '0 sec',
      formerly: 'list-db-refresh-interval',
      description: 'After this time a table is listed again. With 0 it never is.',
    }),
  },
  relationships: ['success'],
  writes: ATTRIBUTES,
  async create({ pool, catalog, schemas, names, tableTypes, counts, writer, refresh }, context) {
    const state = await context.state();
    const commitIfNeeded = earlyCommit(context, 'reader');
    const isWanted = (listed: ListedTable): boolean =>
      (!catalog || listed.catalog === undefined || listed.catalog === catalog) &&
      (!schemas || listed.schema === undefined || schemas.test(listed.schema)) &&
      (!names || names.test(listed.table)) &&
      (tableTypes.length === 0 || tableTypes.includes(listed.type));

    return {
      async poll(to) {
        const database = databaseOf(pool);
        const session = await database.session(context.transaction);
        const rows: (string | number | undefined)[][] = [];
        for (const listed of (await session.dialect.listTables(session)).filter(isWanted)) {
          const fullName = [listed.catalog, listed.schema, listed.table].filter(Boolean).join('.');
          const key = `${database.place} ${fullName}`;
          const last = state.get(key);
          if (last !== undefined && (refresh === 0 || Date.now() < Number(last) + refresh)) continue;
          try {
            const count = counts ? await countRows(session, listed) : undefined;
            rows.push([listed.table, listed.catalog, listed.schema, fullName, listed.type, listed.remarks, count]);
            state.set(key, String(Date.now()));
          } catch (error) {
            rethrowIfLost(error);
            context.log.error(`${fullName} is not listed, because its rows cannot be counted: ${describeError(error)}`);
          }
        }
        await commitIfNeeded(session);
        if (rows.length === 0) return context.rest();
        if (writer === undefined) {
          for (const row of rows) to.success(FlowFile.create().withValues(Object.keys(ATTRIBUTES), row));
          return;
        }
        const output = new RecordOutput(await writer.prepare(), () => context.newContent(), SCHEMA);
        output.write(
          RecordBatch.fromRows(
            SCHEMA,
            rows.map((row) => row.map((value) => value ?? null)),
          ),
        );
        to.success(output.attachTo(FlowFile.create()));
      },
    };
  },
});
