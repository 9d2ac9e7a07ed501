import { parseAvroLayout, TextCache } from '@headrace/records';
import { AvroContainer } from '@headrace/records/avro';
import { defineProcessor, property, type Content } from '@headrace/sdk';
import { describeSchema } from './fingerprint.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.avro.ExtractAvroMetadata',
  summary: "Puts what an Avro data file's header says into attributes.",
  properties: {
    algorithm: property.oneOf('Fingerprint Algorithm', ['CRC-64-AVRO', 'MD5', 'SHA-256'], {
      description: "The hash of the schema's canonical form.",
      default: 'CRC-64-AVRO',
    }),
    keys: property.list('Metadata Keys', { description: 'The metadata to copy, such as `avro.schema`.' }),
    counts: property.boolean('Count Items', { description: 'Whether to count the records.', default: 'false' }),
  },
  relationships: ['success', 'failure'],
  writes: {
    'schema.type': "The schema's type, such as `record`.",
    'schema.name': 'Its name, or else its type.',
    'schema.fingerprint': 'Its fingerprint, in hexadecimal.',
    'item.count': 'The number of records, with Count Items.',
  },
  create({ algorithm, keys = [], counts }) {
    const described = new TextCache<Record<string, string>>();

    function attributesOf(content: Content): Record<string, string> {
      const file = new AvroContainer(content);
      const copied = [...file.metadata].flatMap(([key, value]) =>
        keys.includes(key) ? [[key, value.toString()]] : [],
      );
      let count = 0;
      if (counts) for (const block of file.blocks()) count += block.count;
      return {
        ...Object.fromEntries(copied),
        ...described.get(file.schemaText, (text) => describeSchema(parseAvroLayout(text).text, algorithm)),
        ...(counts && { 'item.count': String(count) }),
      };
    }

    return (flowFile, to) => {
      try {
        to.success(flowFile.withAttributes(attributesOf(flowFile.content)));
      } catch (error) {
        to.failure(flowFile, error);
      }
    };
  },
});
