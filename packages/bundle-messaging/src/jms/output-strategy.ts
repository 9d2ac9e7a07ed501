import { field, perSchema, RecordBatch, Schema, types } from '@headrace/records';
import { appending, type RecordMessage } from '../common/records.ts';

export const OUTPUT_STRATEGIES = {
  USE_VALUE: 'Use Content as Value',
  USE_WRAPPER: 'Use Wrapper',
  USE_APPENDER: 'Use Appender',
};

/** They have a field even where a message lacks them, so that such messages share a schema with the others. */
const OPTIONAL_HEADERS = ['jms_correlationId', 'jms_messageId', 'jms_type'];

const wrapperSchema = perSchema(
  (schema) => new Schema([field('value', types.record(schema)), field('_', types.map(types.string))]),
);

export function decoratorFor(
  strategy: keyof typeof OUTPUT_STRATEGIES,
  present: ReadonlyMap<string, string>,
): RecordMessage['decorate'] {
  if (strategy === 'USE_VALUE') return undefined;
  const headers = new Map<string, string | null>([
    ...OPTIONAL_HEADERS.map((name) => [name, null] as const),
    ...present,
  ]);
  if (strategy === 'USE_WRAPPER')
    return (batch) =>
      RecordBatch.fromRows(
        wrapperSchema(batch.schema),
        batch.records().map((record) => [record, headers]),
      );
  const append = appending([...headers.keys()].map((name) => field(`_${name}`, types.string)));
  return (batch) => append(batch, [...headers.values()]);
}
