import {
  describeError,
  property,
  type ContentWriter,
  type FlowFile,
  type ProcessorContext,
  type Routes,
  type Step,
} from '@headrace/sdk';
import { RecordReaderFactory, RecordSetWriterFactory } from '../services/records.ts';
import { runTask, type Task } from './awaitable.ts';
import { consume } from './pass.ts';
import type { RecordJob } from './record-job.ts';
import { offerToShare, takeResult } from './shared-pass.ts';

export type * from './record-job.ts';

/** Spread these into a processor's properties. */
export const recordProperties = {
  reader: property.service('Record Reader', RecordReaderFactory, {
    description: 'Reads the incoming records.',
    formerly: 'record-reader',
    required: true,
  }),
  writer: property.service('Record Writer', RecordSetWriterFactory, {
    description: 'Writes the outgoing records.',
    formerly: 'record-writer',
    required: true,
  }),
};

export const includeEmptyProperty = property.boolean('Include Zero Record FlowFiles', {
  description: 'Whether a FlowFile without records is sent on, or dropped.',
  formerly: 'include-zero-record-flowfiles',
  default: 'true',
});

/**
 * A processor's `create`: it reads each FlowFile's records, hands them to the job batch by batch, lets the engine run
 * now and then, and routes the FlowFile unchanged to `failure`, with the cause, if anything throws.
 */
export function recordStep<Relationship extends string>(
  context: ProcessorContext,
  job: RecordJob<Relationship | 'failure'>,
): Step<Relationship | 'failure'> {
  const newContent = (): ContentWriter => context.newContent();

  function* transform(flowFile: FlowFile, to: Routes<Relationship | 'failure'>): Task {
    let consumer;
    try {
      consumer = takeResult(job, flowFile) ?? (yield* consume(job, flowFile, newContent, true)).consumer;
    } catch (error) {
      const { errorAttribute } = job;
      return to.failure(
        errorAttribute ? flowFile.withAttributes({ [errorAttribute]: describeError(error) }) : flowFile,
        error,
      );
    }
    yield* consumer.route(flowFile, to) ?? [];
  }

  const step: Step<Relationship | 'failure'> = { transform: (flowFile, to) => runTask(transform(flowFile, to)) };
  offerToShare(step, job, context);
  return step;
}
