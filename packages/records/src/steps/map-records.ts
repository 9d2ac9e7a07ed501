import type { ProcessorContext, Step } from '@headrace/sdk';
import type { RecordBatch } from '../batch/record-batch.ts';
import type { RecordReaderFactory, RecordSetWriterFactory } from '../services/records.ts';
import { andThen, type Awaitable } from './awaitable.ts';
import { recordStep, type RecordPass } from './record-step.ts';

/** `offset` is the number of records before this batch. It must not keep the batch. */
export type BatchMapper = (batch: RecordBatch, offset: number) => Awaitable<RecordBatch>;

export interface RecordMapping {
  readonly reader: RecordReaderFactory;
  readonly writer: RecordSetWriterFactory;
  /** Whether a FlowFile that ends up with no record is sent on. True unless set. */
  readonly includeEmpty?: boolean;
  /** Called for each reading of a FlowFile, of which there may be several: it must change nothing outside. */
  begin(input: Pick<RecordPass, 'flowFile' | 'schema'>): BatchMapper;
}

/** The attributes that `mapRecords` writes, for a processor's `writes`. */
export const recordAttributes = {
  'record.count': 'The number of records written.',
  'mime.type': 'The media type of the writer.',
  'record.error.message': 'On failure, what went wrong.',
};

/** The `create` of a processor that turns each FlowFile's records into one set of records, for `success`. */
export function mapRecords(context: ProcessorContext, mapping: RecordMapping): Step<'success' | 'failure'> {
  const { reader, writer, includeEmpty = true } = mapping;
  return recordStep<'success'>(context, {
    reader,
    writer,
    repeatable: true,
    transient: true,
    errorAttribute: 'record.error.message',
    begin(pass) {
      const map = mapping.begin(pass);
      const output = pass.output();
      return {
        batch: (batch, offset) => andThen(map(batch, offset), (mapped) => output.write(mapped)),
        route(flowFile, to) {
          context.count('Records Processed', output.count);
          if (includeEmpty || output.count > 0) to.success(output.attachTo(flowFile));
        },
      };
    },
  });
}
