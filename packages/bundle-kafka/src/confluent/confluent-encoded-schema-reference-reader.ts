import { SchemaNotFoundError, SchemaReferenceReader } from '@headrace/records';
import { defineService } from '@headrace/sdk';
import { HEADER_SIZE, MAGIC_BYTE } from './wire-format.ts';

export default defineService({
  type: 'org.apache.nifi.confluent.schemaregistry.ConfluentEncodedSchemaReferenceReader',
  summary: "Reads the schema id with which Confluent's serializers start a message.",
  provides: [SchemaReferenceReader],
  properties: {},
  create: () => ({
    read({ content }) {
      const header = content.slice(0, HEADER_SIZE).bytes();
      if (header.length < HEADER_SIZE || header[0] !== MAGIC_BYTE)
        throw new SchemaNotFoundError('The content does not start with a Confluent schema reference.');
      return { identifier: { id: header.readInt32BE(1) }, headerSize: HEADER_SIZE };
    },
  }),
});
