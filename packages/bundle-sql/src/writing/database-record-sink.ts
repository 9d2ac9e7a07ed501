import { RecordSinkService } from '@headrace/records';
import { defineService, HeadraceError } from '@headrace/sdk';
import { databaseOf } from '../pools/pooled-database.ts';
import { poolProperty, timeoutProperty } from '../properties.ts';
import { detailsOf } from '../sql/sql-error.ts';
import { TableWriter } from './table-writer.ts';
import { matchingProperties, targetProperties, TargetTable } from './target-table.ts';

export default defineService({
  type: 'org.apache.nifi.record.sink.db.DatabaseRecordSink',
  summary: "Inserts PutRecord's records into a table.",
  provides: [RecordSinkService],
  effect: 'writes',
  properties: {
    pool: { ...poolProperty, formerly: 'db-record-sink-dcbp-service' },
    ...targetProperties,
    ...matchingProperties,
    timeout: { ...timeoutProperty, formerly: 'db-record-sink-query-timeout' },
  },
  create(values, context): RecordSinkService {
    const target = new TargetTable(values, context.log);
    return {
      async send(records, { flowFile, transaction }) {
        const session = await databaseOf(values.pool, flowFile).session(transaction);
        const insert = async (): Promise<number> => {
          const writer = new TableWriter(session, target, () => {});
          const planner = writer.planner(await target.require(session, flowFile), { binaryFormat: 'utf8' });
          const count = await writer.writeAll(records, 'INSERT', planner);
          await writer.flush();
          return count;
        };
        return session.write(insert, values.timeout(flowFile)).catch((cause: unknown) => {
          throw detailsOf(cause).isTransient
            ? new HeadraceError('retryable', 'The database is busy', { cause })
            : cause;
        });
      },
    };
  },
});
