import { parseAvroLayout, runTask, settled, type Awaitable, type Task } from '@headrace/records';
import { AvroContainer, bareDatums, isAvroContainer } from '@headrace/records/avro';
import { Content, defineProcessor, property, type FlowFile, type Routes } from '@headrace/sdk';
import { printerOf } from './datum-text.ts';
import { collecting, datumsOf } from './datums.ts';

const BATCHES_PER_YIELD = 32;
const [OPEN, CLOSE] = [Content.from('['), Content.from(']')];

export default defineProcessor({
  type: 'org.apache.nifi.processors.avro.ConvertAvroToJSON',
  summary: 'Converts Avro to JSON, as NiFi 1 did.',
  details:
    'Logical types are written as they are stored: a date as a number, a decimal as its bytes. ConvertRecord with an AvroReader writes their values. A file without records gives `{}`.',
  differences: [
    'With an Avro schema, every datum is converted. NiFi drops all but the first.',
    'The entries of a map keep their order.',
  ],
  properties: {
    container: property.oneOf('JSON container options', ['none', 'array'], {
      description: 'Whether several records make an array, or a line each.',
      default: 'array',
    }),
    wrapsOne: property.boolean('Wrap Single Record', {
      description: 'Whether one record, or none, makes an array too.',
      default: 'false',
    }),
    layout: property.parsed('Avro schema', parseAvroLayout, { description: 'The schema of bare datums.' }),
  },
  relationships: ['success', 'failure'],
  writes: { 'mime.type': '`application/json`.' },
  create({ container, wrapsOne, layout }, context) {
    const separator = container === 'array' ? ',' : '\n';

    function printed(content: Content): Awaitable<Iterable<string[]>> {
      if (layout && !isAvroContainer(content)) return bareDatums(content, collecting(printerOf(layout.root)));
      const file = new AvroContainer(content);
      return datumsOf(file, printerOf(parseAvroLayout(file.schemaText).root));
    }

    function* convert(flowFile: FlowFile, to: Routes<'success' | 'failure'>): Task {
      const out = context.newContent();
      let count = 0;
      let batches = 0;
      try {
        for (const texts of yield* settled(printed(flowFile.content))) {
          if (count > 0) out.writeText(separator);
          out.writeText(texts.join(separator));
          count += texts.length;
          if (++batches % BATCHES_PER_YIELD === 0) yield;
        }
      } catch (error) {
        return to.failure(flowFile, error);
      }
      if (count === 0) out.writeText('{}');
      const isArray = container === 'array' && (count > 1 || wrapsOne);
      const json = isArray ? Content.concat([OPEN, out.finish(), CLOSE]) : out.finish();
      to.success(flowFile.withContent(json).withAttributes({ 'mime.type': 'application/json' }));
    }

    return (flowFile, to) => runTask(convert(flowFile, to));
  },
});
