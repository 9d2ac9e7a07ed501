import { describeRecords, RecordOutput, recordProperties, recordStep } from '@headrace/records';
import { CHUNK_SIZE, Content, defineProcessor, property, type ContentWriter } from '@headrace/sdk';
import { outputAttributes } from '../outputs.ts';
import { fragmentAttributes, fragmented } from './fragments.ts';

const OWN_NAMES = ['fragment.index', 'record.count'];

/** The parts of `all` that end at `ends`. Small ones are read a chunk at a time. */
function* pieces(all: Content, ends: readonly number[]): Generator<Content, void> {
  let chunk: Buffer = Buffer.alloc(0);
  let chunkStart = 0;
  let start = 0;
  for (const end of ends) {
    const isSmall = end - start <= CHUNK_SIZE;
    if (isSmall && end > chunkStart + chunk.length) {
      chunkStart = start;
      chunk = all.slice(start, start + CHUNK_SIZE).bytes();
    }
    yield isSmall ? Content.fromBytes(chunk, start - chunkStart, end - chunkStart) : all.slice(start, end);
    start = end;
  }
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.SplitRecord',
  summary: 'Splits a FlowFile into pieces of so many records each.',
  details: 'No piece leaves before all are written, so a malformed record fails the whole FlowFile.',
  properties: {
    ...recordProperties,
    size: property.integer('Records Per Split', {
      description: 'The most records in a piece. With 1, JSON has no array around the record.',
      required: true,
      expressions: 'flowfile',
    }),
  },
  relationships: ['splits', 'original', 'failure'],
  writes: { ...outputAttributes, ...fragmentAttributes },
  create({ reader, writer, size }, context) {
    const newContent = (): ContentWriter => context.newContent();
    return recordStep<'splits' | 'original'>(context, {
      reader,
      writer,
      repeatable: true,
      transient: true,
      begin(pass) {
        const format = pass.format!;
        const limit = Math.max(size(pass.flowFile), 1);
        const options = { single: limit === 1 };
        // The pieces wait one after another in one content, which spills to disk.
        const spool = newContent();
        const ends: number[] = [];
        let output: RecordOutput | undefined;
        let total = 0;
        const close = (): void => {
          if (output === undefined) return;
          spool.write(output.finish());
          ends.push(spool.size);
          total += output.count;
          output = undefined;
        };
        return {
          batch(batch) {
            for (let start = 0; start < batch.length;) {
              output ??= new RecordOutput(format, newContent, pass.schema, options);
              output.write(batch.slice(start, (start += limit - output.count)));
              if (output.count === limit) close();
            }
          },
          end: close,
          *route(flowFile, to) {
            context.count('Records Split', total);
            const { original, parent } = fragmented(flowFile, ends.length);
            to.original(original);
            if (total === 0) return;
            const described = describeRecords(parent, format, format.schema ?? pass.schema, limit);
            let index = 0;
            for (const content of pieces(spool.finish(), ends)) {
              to.splits(described.child(content, OWN_NAMES, [index, Math.min(limit, total - limit * index++)]));
              yield;
            }
          },
        };
      },
    });
  },
});
