import { parseAvroSchema, SchemaNotFoundError, SchemaRegistry } from '@headrace/records';
import { defineService, didYouMean, property } from '@headrace/sdk';

export default defineService({
  type: 'org.apache.nifi.schemaregistry.services.AvroSchemaRegistry',
  summary: 'Holds Avro schemas by name, for record readers and writers.',
  provides: [SchemaRegistry],
  properties: {
    validateNames: property.boolean('Validate Field Names', {
      description: "Whether names must follow Avro's rules.",
      formerly: 'avro-reg-validated-field-names',
      default: 'true',
    }),
    validation: property.oneOf(
      'Validation Strategy',
      { VALIDATE: 'Validate Schemas', NONE: 'Do Not Validate Schemas' },
      { description: 'The same choice, as NiFi has it since 2.11. Either turns the check off.', default: 'VALIDATE' },
    ),
  },
  dynamic: property.parsed(
    'Schema name',
    (text, { validateNames, validation }) => {
      parseAvroSchema(text, { anyNames: validateNames === false || validation === 'NONE' });
      return text;
    },
    { description: 'The Avro schema of that name.' },
  ),
  create({ dynamic }) {
    const schemas = new Map(
      [...dynamic].map(([name, text]) => [name, parseAvroSchema(text, { identifier: { name }, anyNames: true })]),
    );
    return {
      retrieve({ name }) {
        if (name === undefined) throw new SchemaNotFoundError('An AvroSchemaRegistry finds schemas only by name.');
        const schema = schemas.get(name);
        if (schema) return schema;
        throw new SchemaNotFoundError(`The registry has no schema "${name}".${didYouMean(name, schemas.keys())}`);
      },
    };
  },
});
