import { isBlank } from '@headrace/java-compat';
import { recordProperties, recordStep } from '@headrace/records';
import { compileRecordPath } from '@headrace/records/path';
import { defineProcessor, property } from '@headrace/sdk';
import { outputAttributes } from '../outputs.ts';
import { inPropertyOrder } from '../property-order.ts';
import { extract, findForks, split } from './forks.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ForkRecord',
  summary: 'Makes a record of each element of an array.',
  differences: [
    'With several paths in Split mode, the other arrays stay whole. NiFi leaves only the last element of those that it has split before.',
    'In Extract mode an inherited schema has the fields of all elements. NiFi takes those under the first record.',
  ],
  properties: {
    ...recordProperties,
    mode: property.oneOf(
      'Mode',
      { split: 'Split', extract: 'Extract' },
      {
        description: 'Split repeats the record, with one element in the array. Extract writes the elements themselves.',
        formerly: 'fork-mode',
        default: 'split',
      },
    ),
    withParents: property.boolean('Include Parent Fields', {
      description: 'In Extract mode, whether an element gets the fields of the records above it.',
      formerly: 'include-parent-fields',
      default: 'false',
    }),
  },
  dynamic: property.parsed('Any name', (text) => (isBlank(text) ? [] : [compileRecordPath(text)]), {
    description: 'The RecordPath of an array.',
    expressions: 'flowfile',
  }),
  relationships: ['fork', 'original', 'failure'],
  writes: outputAttributes,
  create({ reader, writer, mode, withParents, dynamic }, context) {
    const ordered = inPropertyOrder(dynamic, 4);
    return recordStep<'fork' | 'original'>(context, {
      reader,
      writer,
      repeatable: true,
      transient: true,
      begin(pass) {
        const paths = ordered.flatMap(([, path]) => path(pass.flowFile));
        const output = pass.output();
        let read = 0;
        return {
          batch(batch) {
            read += batch.length;
            for (const forks of findForks(batch, paths)) {
              const records = mode === 'split' ? split(batch, forks) : extract(batch, forks, withParents);
              if (records) output.write(records);
            }
          },
          route(flowFile, to) {
            context.count('Records Processed', read);
            context.count('Records Generated', output.count);
            to.fork(output.attachTo(flowFile.child()));
            to.original(flowFile);
          },
        };
      },
    });
  },
});
