import { randomUUID } from 'node:crypto';
import { defineProcessor, isBefore, describeError, FlowFile, property, type Routes } from '@headrace/sdk';
import { earlyCommit } from '../pools/early-commit.ts';
import { databaseOf } from '../pools/pooled-database.ts';
import { nameFrom, namesFrom } from '../sql/names.ts';
import { rethrowIfLost } from '../sql/sql-error.ts';
import { planPages, type Pages } from './pages.ts';
import { initialValueProperty, tableProperties, Watermarks } from './watermarks.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.GenerateTableFetch',
  summary: 'Writes one SELECT for each page of the rows that are new in a table, for ExecuteSQL to run.',
  differences: [
    'Pages are also ordered by the primary key, because pages in no total order repeat some rows and skip others.',
    'Rows with a null in the first Maximum-value Column are in the first read, if pages go by row count.',
  ],
  input: 'allowed',
  effect: 'reads',
  properties: {
    ...tableProperties,
    size: property.integer('Partition Size', {
      default: '10000',
      min: 0,
      formerly: 'gen-table-fetch-partition-size',
      expressions: 'flowfile',
      description: 'The rows of a page. With 0 there is one page.',
    }),
    rangeColumn: property.text('Column for Value Partitioning', {
      formerly: 'gen-table-column-for-val-partitioning',
      expressions: 'flowfile',
      description: 'A column of whole numbers. Each page then covers Partition Size of its values.',
    }),
    order: property.text('Custom ORDER BY Column', {
      formerly: 'gen-table-custom-orderby-column',
      expressions: 'flowfile',
      description: 'What orders the pages, if there are no Maximum-value Columns.',
    }),
    reportsNothing: property.boolean('Output Empty FlowFile on Zero Results', {
      default: 'false',
      formerly: 'gen-table-output-flowfile-on-zero-results',
      description: 'Sends an empty FlowFile when there is no page.',
    }),
  },
  dynamic: initialValueProperty,
  relationships: ['success', 'failure'],
  migrate(settings) {
    if (isBefore(settings, '1.2')) settings.terminateRelationship('failure');
  },
  writes: {
    'generatetablefetch.tableName': 'The table.',
    'generatetablefetch.columnNames': 'Columns to Return.',
    'generatetablefetch.maxColumnNames': 'The Maximum-value Columns.',
    'generatetablefetch.whereClause': 'The condition that all pages share.',
    'generatetablefetch.limit': 'The size of the page.',
    'generatetablefetch.offset': 'Where the page starts.',
    'generatetablefetch.sql.error': 'On failure, the reason.',
    'fragment.identifier': 'The same for all pages of one read.',
    'fragment.index': 'The number of the page, from 0.',
    'fragment.count': 'The number of pages.',
  },
  async create(values, context) {
    const state = await context.state();
    const commitIfNeeded = earlyCommit(context, 'reader');

    async function plan(flowFile: FlowFile | undefined): Promise<Pages> {
      const database = databaseOf(values.pool, flowFile);
      const session = await database.session(context.transaction);
      const { dialect } = session;
      const table = nameFrom(values.table, flowFile, dialect);
      const columns = namesFrom(values.maxColumns, flowFile, dialect);
      const source = { session, place: database.place, table, from: table, columns, flowFile };
      const marks = new Watermarks(state, { ...source, initialValues: values.dynamic });
      const request = {
        table,
        maxColumns: columns,
        selected: values.columns?.(flowFile) || undefined,
        condition: values.condition?.(flowFile),
        size: values.size(flowFile),
        rangeColumn: values.rangeColumn?.(flowFile) && nameFrom(values.rangeColumn, flowFile, dialect),
        order: values.order?.(flowFile),
      };
      const pages = await session.atomically(() => planPages(session, marks, request), values.timeout(flowFile));
      await commitIfNeeded(session);
      return pages;
    }

    async function* run(parent: FlowFile | undefined, to: Routes<'success' | 'failure'>): AsyncGenerator<void, void> {
      let pages: Pages;
      try {
        pages = await plan(parent);
      } catch (error) {
        rethrowIfLost(error);
        if (parent === undefined) throw error;
        return to.failure(parent.withAttributes({ 'generatetablefetch.sql.error': describeError(error) }), error);
      }
      const common = {
        'generatetablefetch.tableName': values.table(parent),
        'generatetablefetch.columnNames': values.columns?.(parent),
        'generatetablefetch.maxColumnNames': values.maxColumns?.(parent).join(', ') || undefined,
        'generatetablefetch.whereClause': pages.condition,
        'fragment.identifier': randomUUID(),
        'fragment.count': pages.count,
        'fragment.index': 0,
      };
      const made = (sql: string): FlowFile => (parent?.child(sql) ?? FlowFile.create(sql)).withAttributes(common);
      if (pages.count === 0 && values.reportsNothing) to.success(made(''));
      for (let index = 0; index < pages.count; index++) {
        const { sql, condition, limit, offset } = pages.at(index);
        yield to.success(
          made(sql).withAttributes({
            'generatetablefetch.whereClause': condition,
            'generatetablefetch.limit': limit,
            'generatetablefetch.offset': offset?.toString(),
            'fragment.index': index,
          }),
        );
      }
    }

    return { poll: (to) => run(undefined, to), transform: run };
  },
});
