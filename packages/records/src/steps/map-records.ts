import type { ProcessorContext, Step } from '@headrace/sdk';
import type { RecordBatch } from '../batch/record-batch.ts';
import type { RecordReaderFactory, RecordSetWriterFactory } from '../services/records.ts';
import type { Awaitable } from './awaitable.ts';
import type { Pass } from './pass.ts';
import { recordStep, type RecordJob, type RecordPass } from './record-step.ts';
import { SharedOutput } from './shared-pass.ts';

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
  const job: RecordJob<'success' | 'failure'> = {
    reader,
    writer,
    repeatable: true,
    transient: true,
    errorAttribute: 'record.error.message',
    begin(pass) {
      const map = mapping.begin(pass);
      const output = new SharedOutput(job, pass as Pass, context.nextStep('success'));
      return {
        batch(batch, offset) {
          const mapped = map(batch, offset);
          if (!(mapped instanceof Promise)) return output.write(mapped);
          output.keepBytes();
          return mapped.then((result) => output.write(result));
        },
        end: () => output.end(),
        route(flowFile, to) {
          context.count('Records Processed', output.count);
          if (includeEmpty || output.count > 0) to.success(output.attachTo(flowFile));
        },
      };
    },
  };
  return recordStep(context, job);
}
