import { defineProcessor, FlowFile, FlowFileSpool, property, type ContentWriter, type Routes } from '@headrace/sdk';
import { CommonAttributes } from '@headrace/sdk/binning';
import { writeFlowFileStream } from '@headrace/sdk/archives';

interface Package {
  readonly writer: ContentWriter;
  readonly attributes: CommonAttributes;
  readonly originals: FlowFileSpool;
  size: number;
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.PackageFlowFile',
  summary: 'Packs FlowFiles with their attributes as FlowFile Stream, v3, for UnpackContent to restore.',
  properties: {
    maxCount: property.integer('Maximum Batch Size', {
      default: '1',
      min: 1,
      formerly: 'max-batch-size',
      description: 'The most FlowFiles in a package. It takes those at hand, and does not wait for more.',
    }),
    maxSize: property.dataSize('Maximum Batch Content Size', {
      default: '1 GB',
      description: 'The most content in a package. A larger FlowFile is packed alone.',
    }),
  },
  relationships: ['success', 'original'],
  writes: { 'mime.type': '`application/flowfile-v3`.' },
  create({ maxCount, maxSize }, context) {
    let open: Package | undefined;

    function* close(to: Routes<'success' | 'original'>): Generator<void, void> {
      if (open === undefined) return;
      const { writer, attributes, originals } = open;
      open = undefined;
      const { filename: _, ...common } = attributes.result();
      yield to.success(FlowFile.create(writer.finish(), { ...common, 'mime.type': 'application/flowfile-v3' }));
      for (const original of originals) yield to.original(original);
    }

    return {
      *transform(flowFile, to) {
        if (open !== undefined && open.size + flowFile.size > maxSize) yield* close(to);
        open ??= {
          writer: context.newContent(),
          attributes: new CommonAttributes('Keep Only Common Attributes', flowFile),
          originals: new FlowFileSpool(() => context.newContent()),
          size: 0,
        };
        writeFlowFileStream(open.writer, flowFile, 3);
        open.attributes.add(flowFile);
        open.originals.push(flowFile);
        open.size += flowFile.size;
        if (open.originals.length >= maxCount) yield* close(to);
      },
      holding: () => open && { needs: 'flush' },
      flush: close,
      reset() {
        open = undefined;
      },
    };
  },
});
