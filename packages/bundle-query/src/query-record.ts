import {
  andThen,
  includeEmptyProperty,
  recordProperties,
  recordStep,
  type RecordConsumer,
  type RecordOutput,
} from '@headrace/records';
import {
  defineProcessor,
  property,
  type ContentWriter,
  type FlowFile,
  type Route,
  type Routes,
  type Step,
} from '@headrace/sdk';
import { drain, Feed, openScans, type Table } from './execution.ts';
import { Run } from './operators/run.ts';
import { decimalProperties, defaultDecimal, Result } from './result.ts';
import { compileStatement, type Prepared } from './statement.ts';

const TABLE = 'FLOWFILE';
const ROUTE = ['QueryRecord.Route'];

interface Query {
  readonly batch: RecordConsumer<string>['batch'];
  end(): Generator<void, void>;
}

function streamed(plan: Prepared, result: Result, output: RecordOutput): Query {
  const feed = new Feed(plan, result, output);
  return { batch: (batch) => feed.push(batch), end: () => feed.end() };
}

/** A join or a subquery reads the records by itself, once the pass has found them sound. */
function deferred(
  plan: Prepared,
  result: Result,
  output: RecordOutput,
  table: Table,
  newContent: () => ContentWriter,
): Query {
  let run = new Run(() => []);
  return {
    batch: (_, offset) =>
      offset > 0
        ? undefined
        : andThen(openScans(plan, new Map([[TABLE, table]]), newContent), (opened) => void (run = opened)),
    end: () => drain(plan.rows(run)[Symbol.iterator](), result, output),
  };
}

/** It changes the step in place, because the step before knows it by identity. */
function markingFailures(step: Step): Step {
  const { transform } = step;
  const marked = (flowFile: FlowFile): FlowFile => flowFile.withValues(ROUTE, ['failure']);
  let routes: Routes | undefined;
  step.transform = (flowFile, to) => {
    const failure = (failed: FlowFile, cause: unknown): void => to.failure!(marked(failed), cause);
    return transform!(flowFile, (routes ??= { ...to, failure: failure as Route }));
  };
  return step;
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.QueryRecord',
  summary: "Runs SQL queries on a FlowFile's records, and sends each result to a relationship of its own.",
  details: 'The records are the table `FLOWFILE`. `docs/query.md` describes the SQL.',
  differences: [
    'Integers do not wrap around, and sums and products of floats keep their digits.',
    'The results of a CASE are not padded with spaces to the length of the longest.',
    'A computed column has its own type, even if a field of the input has the same name.',
    'Without ORDER BY, groups and distinct rows leave in the order in which they first appear.',
  ],
  properties: {
    ...recordProperties,
    includeEmpty: includeEmptyProperty,
    ...decimalProperties,
    cacheSchema: property.tuning('Cache Schema', { formerly: 'cache-schema' }),
  },
  dynamic: property.parsed('A relationship, with the query whose result goes to it', compileStatement, {
    expressions: 'flowfile',
  }),
  relationships: ({ dynamic }) => [...new Set(['original', 'failure', ...dynamic.keys()])],
  writes: {
    'QueryRecord.Route': 'The relationship that the FlowFile went to.',
    'record.count': 'The number of records in the result.',
    'mime.type': 'The media type of the writer.',
  },

  validate({ dynamic }, validation) {
    for (const [name, statement] of dynamic)
      for (const warning of statement.isConstant ? statement().warnings : [])
        validation.warn(`The query "${name}" will fail. ${warning}`);
  },

  create(values, context) {
    const { reader, writer, includeEmpty, dynamic } = values;
    const newContent = (): ContentWriter => context.newContent();
    const step = recordStep<string>(context, {
      reader,
      writer,
      repeatable: true,
      transient: true,
      begin(pass) {
        const { flowFile, schema } = pass;
        const decimal = defaultDecimal(values, flowFile);
        const queries = [...dynamic].map(([name, statementFor]) => {
          const plan = statementFor(flowFile).prepare(new Map([[TABLE, schema]]));
          const result = new Result(plan, decimal);
          const output = pass.output(result.schema);
          const query = plan.streams
            ? streamed(plan, result, output)
            : deferred(plan, result, output, { reader, flowFile, schema }, newContent);
          return { name, output, query };
        });
        let read = 0;
        return {
          batch(batch, offset) {
            read += batch.length;
            return queries.reduce<ReturnType<Query['batch']>>(
              (before, { query }) => andThen(before, () => query.batch(batch, offset)),
              undefined,
            );
          },
          *end() {
            for (const { query } of queries) yield* query.end();
          },
          route(original, to) {
            context.count('Records Read', read);
            for (const { name, output } of queries) {
              if (output.count === 0 && !includeEmpty) continue;
              context.count('Records Written', output.count);
              to[name]!(output.attachTo(original.child(undefined, ROUTE, [name])));
            }
            to.original!(original.withValues(ROUTE, ['original']));
          },
        };
      },
    });
    return markingFailures(step);
  },
});
