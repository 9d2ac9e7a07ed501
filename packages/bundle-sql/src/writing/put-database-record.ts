import { recordProperties, type RecordReader } from '@headrace/records';
import { compileRecordPath } from '@headrace/records/path';
import { defineProcessor, describeError, property, type FlowFile } from '@headrace/sdk';
import { earlyCommit } from '../pools/early-commit.ts';
import type { Session } from '../pools/session.ts';
import { dialectProperties, poolProperty, timeoutProperty, writeProperties } from '../properties.ts';
import { parseStatementList } from '../sql/statements.ts';
import { operationNamed, writeByPaths, writeStatements } from './record-operations.ts';
import { OPERATIONS } from './row-plan.ts';
import { TableWriter } from './table-writer.ts';
import {
  matchingProperties,
  schemaCacheProperty,
  targetProperties,
  TargetTable,
  translationProperties,
} from './target-table.ts';
import { byDatabase, rejecter, writeTogether } from './units.ts';

const BY_ATTRIBUTE = 'Use statement.type Attribute';
const BY_PATH = 'Use Record Path';
const BINARY_FORMATS = { 'UTF-8': 'utf8', Hexadecimal: 'hex', Base64: 'base64' } as const;

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.PutDatabaseRecord',
  summary: "Inserts, updates or deletes a row for each record. A FlowFile's records are written all or not at all.",
  differences: [
    'A fraction for an integer column fails, where NiFi cuts it off.',
    'A record, array or map for a text or JSON column is written as JSON.',
    'A key without a field always fails, where NiFi may leave it out and change too many rows.',
    'INSERT_IGNORE skips only rows whose key is taken. In MySQL, NiFi also stores shortened and zeroed values.',
  ],
  effect: 'writes',
  properties: {
    reader: { ...recordProperties.reader, formerly: 'put-db-record-record-reader' },
    pool: { ...poolProperty, formerly: 'put-db-record-dcbp-service' },
    ...dialectProperties,
    statementType: property.oneOf('Statement Type', [...OPERATIONS, BY_ATTRIBUTE, BY_PATH], {
      required: true,
      formerly: 'put-db-record-statement-type',
      description: 'What to do with each record. The attribute `statement.type` may also be `SQL`.',
    }),
    typePath: property.parsed('Statement Type Record Path', (text) => compileRecordPath(text), {
      required: true,
      when: { statementType: [BY_PATH] },
      description: "Selects each record's statement type, or `c`, `r`, `u` or `d` as in Debezium's events.",
    }),
    dataPath: property.parsed('Data Record Path', (text) => compileRecordPath(text), {
      description: 'Selects the records to write, within each record.',
    }),
    before: property.parsed('Pre-Processing SQL', parseStatementList, {
      expressions: 'flowfile',
      description: 'Statements to run before each FlowFile, divided by `;`.',
    }),
    after: property.parsed('Post-Processing SQL', parseStatementList, {
      expressions: 'flowfile',
      description: 'Statements to run after it.',
    }),
    ...targetProperties,
    catalog: {
      ...targetProperties.catalog,
      name: 'Database Name',
      formerly: ['put-db-record-catalog-name', 'Catalog Name'],
    },
    ...translationProperties,
    ...matchingProperties,
    binaryFormat: property.oneOf('Binary String Format', ['UTF-8', 'Hexadecimal', 'Base64'], {
      default: 'UTF-8',
      formerly: 'put-db-record-binary-format',
      expressions: 'flowfile',
      description: 'How text spells the value of a binary column.',
    }),
    updateKeys: property.list('Update Keys', {
      formerly: 'put-db-record-update-keys',
      expressions: 'flowfile',
      when: { statementType: ['UPDATE', 'UPSERT', BY_ATTRIBUTE, BY_PATH] },
      description: 'The columns that identify a row. By default, the primary key.',
    }),
    deleteKeys: property.list('Delete Keys', {
      expressions: 'flowfile',
      when: { statementType: ['DELETE', BY_ATTRIBUTE, BY_PATH] },
      description: 'The columns that must match for a row to be deleted. By default, all that have a field.',
    }),
    sqlField: property.text('Field Containing SQL', {
      formerly: 'put-db-record-field-containing-sql',
      expressions: 'flowfile',
      description: 'For the statement type `SQL`, the field with the statement.',
    }),
    hasLists: property.boolean('Allow Multiple SQL Statements', {
      default: 'false',
      formerly: 'put-db-record-allow-multiple-statements',
      description: 'Divides that field at each `;` that has no `\\` before it.',
    }),
    timeout: { ...timeoutProperty, formerly: 'put-db-record-query-timeout' },
    ...writeProperties,
    schemaCache: schemaCacheProperty,
    batchSize: property.tuning('Maximum Batch Size', { formerly: 'put-db-record-max-batch-size' }),
  },
  relationships: ['success', 'failure', 'retry'],
  writes: { 'putdatabaserecord.error': 'On failure, the reason.' },
  create(values, context) {
    const { statementType, dataPath, before, after } = values;
    const target = new TargetTable(values, context.log);
    const commitIfNeeded = earlyCommit(context, values.autoCommit ? 'auto-commit' : 'writer');
    const typeOf = (flowFile: FlowFile): string =>
      statementType === BY_ATTRIBUTE ? (flowFile.attribute('statement.type') ?? '').toUpperCase() : statementType;

    async function writeRecords(
      session: Session,
      writer: TableWriter,
      flowFile: FlowFile,
      reader: RecordReader,
    ): Promise<void> {
      const type = typeOf(flowFile);
      if (type === 'SQL') return writeStatements(writer, reader, values.sqlField?.(flowFile), values.hasLists);
      const how = values.typePath ?? operationNamed(type);
      if (!how) throw new Error(`The attribute statement.type is "${type}". Use ${OPERATIONS.join(', ')} or SQL.`);
      const planner = writer.planner(await target.require(session, flowFile), {
        updateKeys: values.updateKeys?.(flowFile),
        deleteKeys: values.deleteKeys?.(flowFile),
        binaryFormat: BINARY_FORMATS[values.binaryFormat(flowFile)],
      });
      if (typeof how === 'string' && !dataPath) await writer.writeAll(reader, how, planner);
      else await writeByPaths(writer, reader, planner, how, dataPath);
    }

    async function write(session: Session, flowFiles: readonly FlowFile[], provisional: boolean): Promise<void> {
      const writer = new TableWriter(session, target, () => context.progress());
      const options = { newContent: () => context.newContent(), provisional, transient: true };
      await session.write(async () => {
        await session.runEach(before?.(flowFiles[0]));
        for (const flowFile of flowFiles)
          await writeRecords(session, writer, flowFile, await values.reader.open(flowFile, options));
        await writer.flush();
        await session.runEach(after?.(flowFiles[0]));
      }, values.timeout(flowFiles[0]));
      for (const [operation, count] of writer.counts) context.count(`${operation} updates performed`, count);
    }

    return {
      async batch(flowFiles, to) {
        const reject = rejecter(to, values.rollsBack, (flowFile, error) =>
          flowFile.withAttributes({ 'putdatabaserecord.error': describeError(error) }),
        );
        for (const [database, group] of byDatabase(values.pool, flowFiles, reject)) {
          const session = await database.session(context.transaction);
          // The flow's own SQL may commit, or have other effects that must not be repeated.
          const hasOwnSql = Boolean(before ?? after) || group.some((flowFile) => typeOf(flowFile) === 'SQL');
          // A schema from the first records alone saves a pass, where a wrong guess can surely be undone.
          const isHopeful = !hasOwnSql && session.dialect.name !== 'mysql';
          const written: (readonly FlowFile[])[] = [];
          for (const unit of hasOwnSql ? group.map((flowFile) => [flowFile]) : [group]) {
            const attempt = (some: readonly FlowFile[], isRetry: boolean): Promise<void> =>
              write(session, some, isHopeful && !isRetry);
            written.push(await writeTogether(session, unit, { write: attempt, reject, isHopeful }));
          }
          await commitIfNeeded(session);
          for (const flowFile of written.flat()) to.success(flowFile);
        }
      },
    };
  },
});
