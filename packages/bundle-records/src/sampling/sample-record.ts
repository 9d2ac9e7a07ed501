import { RecordBatch, recordProperties, recordStep } from '@headrace/records';
import { defineProcessor } from '@headrace/sdk';
import { outputAttributes } from '../outputs.ts';
import { sampler } from './sampler.ts';
import { samplingProperties } from './sampling-properties.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.SampleRecord',
  summary: 'Keeps a sample of the records of a FlowFile.',
  properties: { ...recordProperties, ...samplingProperties },
  relationships: ['success', 'original', 'failure'],
  writes: outputAttributes,
  create: (settings, context) =>
    recordStep<'success' | 'original'>(context, {
      reader: settings.reader,
      writer: settings.writer,
      repeatable: true,
      transient: true,
      begin(pass) {
        const sample = sampler(settings, pass.flowFile);
        const output = pass.output();
        return {
          batch(batch, offset) {
            const taken = sample.take(batch, offset);
            if (taken) output.write(taken);
          },
          end: () => output.write(RecordBatch.fromRecords(pass.schema, sample.held)),
          route(flowFile, to) {
            to.original(flowFile);
            to.success(output.attachTo(flowFile.child()));
          },
        };
      },
    }),
});
