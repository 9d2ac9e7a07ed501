import {
  batchesOf,
  isIntegerType,
  isNumberType,
  optionsOf,
  RecordBatch,
  RecordOutput,
  recordProperties,
  RecordSetWriterFactory,
  Schema,
  types,
  type DataType,
  type Field,
  type RecordReader,
} from '@headrace/records';
import { defineProcessor, describeError, property, type ContentWriter, type FlowFile } from '@headrace/sdk';
import type { Table } from '../dialects/dialect.ts';
import { earlyCommit } from '../pools/early-commit.ts';
import { databaseOf } from '../pools/pooled-database.ts';
import type { Session } from '../pools/session.ts';
import { dialectProperties, poolProperty } from '../properties.ts';
import { tableName } from '../sql/names.ts';
import { rethrowIfLost } from '../sql/sql-error.ts';
import { targetProperties, TargetTable, translationProperties } from './target-table.ts';

const CREATE = 'Create If Not Exists';

/** A type that holds every option of a choice. */
function widest(type: DataType): DataType {
  const options = optionsOf(type);
  if (options.length === 1) return options[0]!;
  if (!options.every(isNumberType) || options.some(({ kind }) => kind === 'bigint' || kind === 'decimal'))
    return types.string;
  if (options.every(isIntegerType)) return types.long;
  return options.some(({ kind }) => kind === 'long') ? types.string : types.double;
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.UpdateDatabaseTable',
  summary: 'Adds a column for each field that a table lacks, and may create the table.',
  differences: [
    'Text columns have no length limit.',
    "Update Field Names gives each field its column's name as the database spells it.",
  ],
  effect: 'writes',
  properties: {
    reader: recordProperties.reader,
    pool: { ...poolProperty, formerly: 'updatedatabasetable-dbcp-service' },
    ...dialectProperties,
    ...targetProperties,
    ...translationProperties,
    creation: property.oneOf('Create Table Strategy', [CREATE, 'Fail If Not Exists'], {
      default: 'Fail If Not Exists',
      formerly: 'updatedatabasetable-create-table',
      description: 'What to do if there is no such table.',
    }),
    keys: property.list('Primary Key Fields', {
      formerly: 'updatedatabasetable-primary-keys',
      expressions: 'flowfile',
      when: { creation: [CREATE] },
      description: 'The primary key of a new table.',
    }),
    renames: property.boolean('Update Field Names', {
      default: 'false',
      formerly: 'updatedatabasetable-update-field-names',
      description: 'Rewrites the records if a field is not named exactly as its column.',
    }),
    writer: property.service('Record Writer', RecordSetWriterFactory, {
      required: true,
      formerly: 'updatedatabasetable-record-writer',
      when: { renames: ['true'] },
      description: 'Writes those records.',
    }),
    timeout: property.integer('Query Timeout', {
      default: '0',
      min: 0,
      formerly: 'updatedatabasetable-query-timeout',
      expressions: 'flowfile',
      description: 'How many seconds a statement may run. With 0 there is no limit.',
    }),
  },
  relationships: ['success', 'failure'],
  writes: { 'output.table': 'The table.', 'record.error.message': 'On failure, the reason.' },
  create(values, context) {
    const target = new TargetTable(values, context.log);
    const commitIfNeeded = earlyCommit(context, 'writer');
    const newContent = (): ContentWriter => context.newContent();

    function columnName(name: string, { dialect }: Session): string {
      const stripped = target.stripped(name);
      return dialect.quote(values.quotesColumns ? stripped : dialect.fold(stripped));
    }

    const definition = ({ name, type }: Field, session: Session, isKey = false): string =>
      `${columnName(name, session)} ${session.dialect.columnType(widest(type), isKey)}`;

    function creation(session: Session, flowFile: FlowFile, { fields }: Schema): string {
      const name = tableName(target.nameFor(flowFile), values.quotesTable, session.dialect);
      const keys = (values.keys?.(flowFile) ?? []).map((key) => columnName(key, session));
      const parts = fields.map((each) => {
        const isKey = keys.includes(columnName(each.name, session));
        return definition(each, session, isKey) + (each.nullable && !isKey ? '' : ' NOT NULL');
      });
      if (keys.length > 0) parts.push(`PRIMARY KEY (${keys.join(', ')})`);
      return `CREATE TABLE ${session.dialect.qualify(name)} (${parts.join(', ')})`;
    }

    async function adapt(session: Session, flowFile: FlowFile, schema: Schema): Promise<Table | undefined> {
      if (values.creation === CREATE && !(await target.find(session, flowFile))) {
        // An empty input tells nothing of the columns.
        if (schema.fields.length === 0) return undefined;
        await session.run({ sql: creation(session, flowFile, schema) });
      }
      const table = await target.require(session, flowFile);
      const hasColumn = ({ name }: Field): boolean =>
        Boolean(target.columnFor(name, table)) ||
        table.columns.some((column) => session.dialect.quote(column.name) === columnName(name, session));
      const lacking = schema.fields.filter((each) => !hasColumn(each));
      await session.runEach(lacking.map((each) => `ALTER TABLE ${table.sql} ADD ${definition(each, session)}`));
      return target.require(session, flowFile);
    }

    async function renamed(
      session: Session,
      flowFile: FlowFile,
      reader: RecordReader,
      table: Table,
    ): Promise<FlowFile> {
      const { fields } = reader.schema;
      const nameOf = (name: string): string => target.columnFor(name, table)?.name ?? session.dialect.fold(name);
      if (fields.every(({ name }) => nameOf(name) === name)) return flowFile;
      const schema = new Schema(fields.map((each) => ({ ...each, name: nameOf(each.name) })));
      const output = new RecordOutput(await values.writer!.prepare(flowFile), newContent, schema);
      for (const { columns, length } of batchesOf(reader)) output.write(new RecordBatch(schema, columns, length));
      return output.attachTo(flowFile);
    }

    return async (flowFile, to) => {
      try {
        const reader = await values.reader.open(flowFile, { newContent, transient: true });
        const session = await databaseOf(values.pool, flowFile).session(context.transaction);
        const table = await session.atomically(
          () => adapt(session, flowFile, reader.schema),
          values.timeout(flowFile) * 1000,
        );
        await commitIfNeeded(session);
        const result = values.renames && table ? await renamed(session, flowFile, reader, table) : flowFile;
        to.success(result.withAttributes({ 'output.table': values.table(flowFile) }));
      } catch (error) {
        rethrowIfLost(error);
        to.failure(flowFile.withAttributes({ 'record.error.message': describeError(error) }), error);
      }
    };
  },
});
