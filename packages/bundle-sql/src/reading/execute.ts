// What ExecuteSQL and ExecuteSQLRecord share.
import {
  describeError,
  FlowFile,
  property,
  type ProcessorContext,
  type Routes,
  type Step,
  type Values,
} from '@headrace/sdk';
import { earlyCommit } from '../pools/early-commit.ts';
import { databaseOf } from '../pools/pooled-database.ts';
import type { Session } from '../pools/session.ts';
import { poolProperty, timeoutProperty } from '../properties.ts';
import { ResultFiles } from '../results/result-files.ts';
import type { ResultFormats } from '../results/result-format.ts';
import { FRAGMENT_ATTRIBUTES, splittingProperties } from '../results/splitting.ts';
import { withArguments } from '../sql/arguments.ts';
import { detailsOf, rethrowIfLost } from '../sql/sql-error.ts';
import { parseStatementList, sqlOf } from '../sql/statements.ts';

/** PostgreSQL's answers to a statement that must end transactions itself, such as a procedure that commits. */
const NEEDS_OWN_TRANSACTION = ['2D000', '25001'];

export const executeProperties = {
  pool: poolProperty,
  before: property.parsed('SQL Pre-Query', parseStatementList, {
    formerly: 'sql-pre-query',
    expressions: 'flowfile',
    description: 'Statements to run first, divided by `;`. Write `\\;` for a semicolon within one.',
  }),
  query: property.text('SQL Query', {
    formerly: 'SQL select query',
    expressions: 'flowfile',
    description: 'If unset, the content of the FlowFile. Each `?` takes its value from `sql.args.N.value`.',
  }),
  after: property.parsed('SQL Post-Query', parseStatementList, {
    formerly: 'sql-post-query',
    expressions: 'flowfile',
    description: 'Statements to run afterwards, in the same form.',
  }),
  timeout: timeoutProperty,
  ...splittingProperties,
  autoCommit: property.boolean('Set Auto Commit', {
    default: 'true',
    formerly: 'esql-auto-commit',
    description: "Lets a procedure that commits run outside the flow's transaction. All other statements join it.",
  }),
};

export const argumentProperty = property.text('sql.args.N.type, .value or .format', {
  expressions: 'flowfile',
  description: 'Stands in for the attribute of that name, where the FlowFile lacks it.',
});

export const EXECUTE_ATTRIBUTES = {
  'executesql.row.count': 'The number of rows.',
  'executesql.query.duration': 'The sum of the next two.',
  'executesql.query.executiontime': 'Milliseconds until the database first answered.',
  'executesql.query.fetchtime': 'Milliseconds spent on the rows of this FlowFile.',
  'executesql.resultset.index': 'Which result of the statement this is, from 0.',
  'executesql.error.message': 'On failure, the reason.',
  'input.flowfile.uuid': 'The FlowFile that caused the query.',
  'mime.type': 'The format of the content.',
  ...FRAGMENT_ATTRIBUTES,
};

type ExecuteValues = Values<typeof executeProperties, typeof argumentProperty>;
type Relationship = 'success' | 'failure';

export function executeStep(
  values: ExecuteValues,
  context: ProcessorContext,
  formats: ResultFormats,
  keepsContent = false,
): Step<Relationship> {
  const { query, dynamic } = values;
  if (!query && !context.hasInput) throw new Error('Set SQL Query, or connect a processor that sends the SQL.');
  const commitIfNeeded = earlyCommit(context, 'writer');

  async function attempt(session: Session, parent: FlowFile | undefined, standsAlone = false): Promise<ResultFiles> {
    const sql = query ? query(parent) : sqlOf(parent!.content);
    if (sql.trim() === '') throw new Error('The query is empty.');
    const statement = withArguments(
      sql,
      session.dialect.name,
      (name) => parent?.attribute(name) ?? dynamic.get(name)?.(parent),
    );
    let executionTime: number | undefined;
    let since = 0;
    const lap = (): number => -since + (since = Date.now());
    const results = new ResultFiles(context, {
      format: await formats(parent),
      parent,
      maxRows: values.maxRows(parent),
      keepsEmpty: true,
      describe(rowCount, resultIndex) {
        const fetchTime = lap();
        return {
          'executesql.row.count': rowCount,
          'executesql.query.duration': executionTime! + fetchTime,
          'executesql.query.executiontime': executionTime,
          'executesql.query.fetchtime': fetchTime,
          'executesql.resultset.index': resultIndex,
          'input.flowfile.uuid': parent?.uuid,
        };
      },
    });
    await session.write(async () => {
      await session.runEach(values.before?.(parent));
      lap();
      await session.run(
        { ...statement, standsAlone },
        {
          wantsTable: results.wantsTable,
          columns(columns) {
            executionTime ??= lap();
            results.columns(columns);
          },
          rows: (rows) => results.rows(rows),
        },
      );
      results.finish();
      await session.runEach(values.after?.(parent));
    }, values.timeout(parent));
    return results;
  }

  async function execute(parent: FlowFile | undefined): Promise<Iterable<FlowFile>> {
    const isCounted = values.outputBatchSize(parent) === 0 && values.maxRows(parent) > 0;
    const session = await databaseOf(values.pool, parent).session(context.transaction);
    const results = await attempt(session, parent).catch((error: unknown) => {
      if (!values.autoCommit || !NEEDS_OWN_TRANSACTION.includes(detailsOf(error).sqlState!)) throw error;
      return attempt(session, parent, true);
    });
    await commitIfNeeded(session);
    if (results.resultCount > 0) return results.with(isCounted ? { 'fragment.count': results.flowFiles.length } : {});
    if (parent && keepsContent) return [parent];
    return [results.emptied(parent ?? FlowFile.create()).withAttributes({ 'executesql.row.count': 0 })];
  }

  async function* run(parent: FlowFile | undefined, to: Routes<Relationship>): AsyncGenerator<void, void> {
    let flowFiles;
    try {
      flowFiles = await execute(parent);
    } catch (error) {
      rethrowIfLost(error);
      if (parent === undefined) throw error;
      return to.failure.penalized(parent.withAttributes({ 'executesql.error.message': describeError(error) }), error);
    }
    for (const flowFile of flowFiles) yield to.success(flowFile);
  }

  return { poll: (to) => run(undefined, to), transform: run };
}
