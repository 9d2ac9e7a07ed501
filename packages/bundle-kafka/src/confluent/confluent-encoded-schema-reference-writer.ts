import { SchemaNotFoundError, SchemaReferenceWriter } from '@headrace/records';
import { defineService } from '@headrace/sdk';
import { HEADER_SIZE, MAGIC_BYTE } from './wire-format.ts';

export default defineService({
  type: 'org.apache.nifi.confluent.schemaregistry.ConfluentEncodedSchemaReferenceWriter',
  summary: "Starts the output with its schema's id, as Confluent's deserializers expect.",
  provides: [SchemaReferenceWriter],
  properties: {},
  create: () => ({
    header({ origin }) {
      const id = origin.identifier?.id;
      if (id === undefined)
        throw new SchemaNotFoundError(
          'The schema has no Confluent id. Have the writer take it from a ConfluentSchemaRegistry.',
        );
      const header = Buffer.alloc(HEADER_SIZE, MAGIC_BYTE);
      header.writeInt32BE(id, 1);
      return header;
    },
    attributes: () => ({}),
  }),
});
