// What QueryDatabaseTable and QueryDatabaseTableRecord share.
import { property, type ProcessorContext, type Step, type Validation, type Values } from '@headrace/sdk';
import { earlyCommit } from '../pools/early-commit.ts';
import { databaseOf } from '../pools/pooled-database.ts';
import type { Session } from '../pools/session.ts';
import { ResultFiles } from '../results/result-files.ts';
import type { ResultFormats } from '../results/result-format.ts';
import { FRAGMENT_ATTRIBUTES, splittingProperties } from '../results/splitting.ts';
import { plainName, tableProperties, Watermarks, whereClause, type initialValueProperty } from './watermarks.ts';

const ONLY_NEW = 'Start at Current Maximum Values';

export const queryTableProperties = {
  ...tableProperties,
  customQuery: property.text('Custom Query', {
    formerly: 'db-fetch-sql-query',
    expressions: 'environment',
    description: 'A query to read in place of the table. Table Name is then its alias.',
  }),
  start: property.oneOf('Initial Load Strategy', ['Start at Beginning', ONLY_NEW], {
    default: 'Start at Beginning',
    formerly: 'initial-load-strategy',
    description: 'Whether the rows that are there at the first run are read.',
  }),
  ...splittingProperties,
  maxFragments: property.integer('Maximum Number of Fragments', {
    default: '0',
    min: 0,
    formerly: 'qdbt-max-frags',
    expressions: 'environment',
    description:
      'How many FlowFiles one query should make. The other rows are left for the next. With 0 there is no limit.',
  }),
  autoCommit: property.tuning('Set Auto Commit'),
  isolation: property.tuning('Transaction Isolation Level', {
    formerly: 'transaction-isolation-level',
    description: 'The rows come from one statement, which reads what is committed.',
  }),
};

export const QUERY_TABLE_ATTRIBUTES = {
  tablename: 'The table.',
  'querydbtable.row.count': 'The number of rows.',
  'maxvalue.<column>': 'The largest value so far of each Maximum-value Column.',
  'mime.type': 'The format of the content.',
  ...FRAGMENT_ATTRIBUTES,
};

export const QUERY_TABLE_DIFFERENCES = [
  'The database finds the maximum values, so its collation and precision count.',
  'With Maximum Number of Fragments, the rows with the lowest values come first, and rows of equal value stay together even if that takes more FlowFiles. NiFi skips rows there.',
];

type QueryTableValues = Values<typeof queryTableProperties, typeof initialValueProperty>;

export function validateQueryTable({ start, maxColumns }: QueryTableValues, validation: Validation): void {
  if (start === ONLY_NEW && !maxColumns) validation.error(`"${ONLY_NEW}" needs Maximum-value Columns.`);
}

export async function queryTableStep(
  values: QueryTableValues,
  context: ProcessorContext,
  formats: ResultFormats,
): Promise<Step<'success'>> {
  const state = await context.state();
  const commitIfNeeded = earlyCommit(context, 'reader');
  let isCutShort = false;

  /** Moves the marks on, and gives what follows FROM to read the rows up to them. Undefined if nothing is new. */
  async function claimRows(
    session: Session,
    marks: Watermarks,
    first: string | undefined,
  ): Promise<string | undefined> {
    const condition = values.condition?.();
    const limit = values.maxFragments * values.maxRows();
    const own = condition ? [`(${condition})`] : [];
    if (first === undefined) return whereClause(own) + (limit > 0 ? session.dialect.page(limit, 0, false) : '');

    const lower = await marks.lowerBounds();
    if (values.start === ONLY_NEW && lower.length === 0 && marks.begin()) {
      marks.advance((await marks.measure([])).maxima);
      return undefined;
    }
    const conditions = [...lower, ...own];
    const last = limit > 0 ? await marks.valueAt(limit, conditions) : undefined;
    const { maxima } = await marks.measure(last ? [...conditions, `${first} <= ${last.literal}`] : conditions);
    isCutShort = last !== undefined;
    const upper = maxima[0] && `${first} <= ${maxima[0].literal}`;
    const isFirstRead = marks.current()[0] === undefined;
    if (upper === undefined && !isFirstRead) return undefined;
    // The other columns may have lower values in the rows that are left.
    marks.advance(isCutShort ? maxima.slice(0, 1) : maxima);
    const bounds = [...(upper ? [upper] : []), ...(isFirstRead ? [`${first} IS NULL`] : [])];
    return whereClause([...conditions, `(${bounds.join(' OR ')})`]);
  }

  return {
    async *poll(to) {
      const database = databaseOf(values.pool);
      const session = await database.session(context.transaction);
      const [table, columns, maxRows] = [values.table(), values.maxColumns?.() ?? [], values.maxRows()];
      const from = values.customQuery ? `(${values.customQuery.replace(/;\s*$/, '')}\n) AS ${table}` : table;
      const { place } = database;
      const marks = new Watermarks(state, { session, place, table, from, columns, initialValues: values.dynamic });
      const results = new ResultFiles(context, {
        format: await formats(),
        parent: undefined,
        maxRows,
        keepsEmpty: false,
        tableName: table,
        describe: (rowCount) => ({ tablename: table, 'querydbtable.row.count': rowCount }),
      });
      isCutShort = false;
      await session.atomically(async () => {
        const rest = await claimRows(session, marks, columns[0]);
        if (rest !== undefined)
          await session.run({ sql: `SELECT ${values.columns?.() || '*'} FROM ${from}${rest}` }, results);
      }, values.timeout());
      results.finish();
      await commitIfNeeded(session);
      if (results.flowFiles.length === 0) return context.rest();

      const summary = {
        ...Object.fromEntries(marks.current().map((text, index) => [`maxvalue.${plainName(columns[index]!)}`, text])),
        'fragment.count': maxRows > 0 ? results.flowFiles.length : undefined,
      };
      for (const flowFile of results.with(values.outputBatchSize() === 0 ? summary : {})) yield to.success(flowFile);
    },
    hasMore: () => isCutShort,
  };
}
