import { CHUNK_SIZE, FlowFile, type AttributeValue, type ContentWriter, type ProcessorContext } from '@headrace/sdk';
import type { ConsumeValues } from './consume-properties.ts';
import type { MessageAttributes } from './message-attributes.ts';
import { OpenBundles, type ConsumeRoutes, type Packer } from './packer.ts';

interface Bundle {
  readonly out: ContentWriter;
  readonly attributes: Record<string, AttributeValue>;
  count: number;
  lastOffset: number;
}

export function demarcatedPacker(
  values: ConsumeValues,
  attributes: MessageAttributes,
  context: ProcessorContext,
  to: ConsumeRoutes,
): Packer {
  const demarcator = Buffer.from(values.demarcator!);
  const { maxPollRecords } = values.client.settings;
  const open = new OpenBundles<Bundle>();
  const route = ({ out, attributes, count, lastOffset }: Bundle): void =>
    to.success(FlowFile.create(out.finish(), { ...attributes, 'kafka.count': count, 'kafka.max.offset': lastOffset }));

  return {
    add(message) {
      const bundles = open.of(message);
      const kind = attributes.kindOf(message);
      let bundle = bundles.get(kind);
      if (bundle === undefined) {
        const shared = { ...attributes.sharedWith(message), 'kafka.header.count': message.headerCount };
        bundles.set(kind, (bundle = { out: context.newContent(), attributes: shared, count: 0, lastOffset: 0 }));
      }
      const { out } = bundle;
      const { bytes, valueStart, valueSize } = message;
      if (bundle.count > 0) for (let index = 0; index < demarcator.length; index++) out.writeByte(demarcator[index]!);
      if (valueSize > CHUNK_SIZE) out.writeBytes(bytes.subarray(valueStart, valueStart + valueSize));
      else if (valueSize > 0) {
        out.reserve(valueSize);
        out.position += bytes.copy(out.buffer, out.position, valueStart, valueStart + valueSize);
      }
      bundle.lastOffset = message.offset;
      if (++bundle.count < maxPollRecords) return;
      bundles.delete(kind);
      route(bundle);
    },
    finish: () => open.all().forEach(route),
  };
}
