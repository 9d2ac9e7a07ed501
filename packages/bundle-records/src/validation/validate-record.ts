import {
  andThen,
  namedSchema,
  RecordOutput,
  recordProperties,
  RecordSetWriterFactory,
  recordStep,
  schemaAccessProperties,
  standardFormats,
  type Awaitable,
  type RecordBatch,
  type RecordFormat,
  type Schema,
} from '@headrace/records';
import { defineProcessor, property, type ContentWriter } from '@headrace/sdk';
import { divide, outputAttributes } from '../outputs.ts';
import { migrateKiteConverter } from './kite-converters.ts';
import { Validator, type FaultKind } from './validator.ts';

const FAULTS: Readonly<Record<FaultKind, string>> = {
  missing: 'Required fields are missing',
  unknown: 'Fields are not in the schema',
  mistyped: 'Fields have values of the wrong type',
};

const describeFaults = ({ faults }: Validator): string =>
  Object.entries(faults)
    .flatMap(([kind, paths]) => (paths.size > 0 ? [`${FAULTS[kind as FaultKind]}: ${[...paths].join(', ')}.`] : []))
    .join(' ');

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ValidateRecord',
  formerly: ['org.apache.nifi.processors.kite.ConvertCSVToAvro', 'org.apache.nifi.processors.kite.ConvertJSONToAvro'],
  summary: 'Separates the records that fit a schema from those that do not.',
  details:
    "JSON and CSV writers write the values as they were read, with any extra fields. Other writers write valid records under the schema that they were checked against, and invalid ones under the reader's.",
  differences: [
    'The details name the same fields as in NiFi, in other words.',
    'Under strict checking, text is valid for a `char` or `uuid` field if it is one. NiFi rejects all text there.',
    'In an inferred CSV column of numbers and words, the numbers are valid for a number field. NiFi rejects them too.',
    'Extra fields that first appear after the CSV header was written are added at the end of the rows. NiFi drops them.',
    'For ConvertCSVToAvro and ConvertJSONToAvro, `incompatible` gets the records that do not fit. NiFi 1 sent the whole input there, with the attribute `errors`.',
  ],
  properties: {
    ...recordProperties,
    invalidWriter: property.service('Record Writer for Invalid Records', RecordSetWriterFactory, {
      description: 'Set it where the Record Writer could not write an invalid record, as with Avro.',
      formerly: 'invalid-record-writer',
    }),
    ...schemaAccessProperties({ 'reader-schema': "Use Reader's Schema" }, 'reader-schema'),
    allowsExtras: property.boolean('Allow Extra Fields', {
      description: 'Whether a record may have fields that the schema lacks.',
      formerly: 'allow-extra-fields',
      default: 'true',
    }),
    strict: property.boolean('Strict Type Checking', {
      description: "Whether a value must be of its field's type. Otherwise it is enough that it converts.",
      formerly: 'strict-type-checking',
      default: 'true',
    }),
    coerces: property.boolean('Force Types From Reader Schema', {
      description:
        "Whether values are first converted to the reader's types. One that does not convert fails the FlowFile.",
      formerly: ['coerce-types', "Force Types From Reader's Schema"],
      default: 'false',
    }),
    detailsName: property.text('Validation Details Attribute Name', {
      description: 'The attribute that says which fields were at fault.',
      formerly: 'validation-details-attribute-name',
      expressions: 'flowfile',
    }),
    detailsLength: property.integer('Maximum Validation Details Length', {
      description: 'The details are cut off after this many characters.',
      formerly: 'maximum-validation-details-length',
      default: '1024',
      min: 1,
      expressions: 'flowfile',
    }),
  },
  relationships: ['valid', 'invalid', 'failure'],
  writes: outputAttributes,
  migrate(settings) {
    const { properties } = settings;
    migrateKiteConverter(settings);
    if (properties.get('Schema Access Strategy') === 'schema-name-property')
      properties.set('Schema Access Strategy', 'schema-name');
  },
  validate({ schemaAccess }, validation) {
    if (schemaAccess === 'schema-reference-reader')
      validation.error("To validate against a schema that the data refers to, choose Use Reader's Schema.");
  },
  create(settings, context) {
    const { reader, writer, invalidWriter = writer, coerces, detailsName, detailsLength } = settings;
    const newContent = (): ContentWriter => context.newContent();
    const outputFor = (format: RecordFormat, schema: Schema): RecordOutput =>
      new RecordOutput({ ...format, schema }, newContent, schema, { raw: format.writesRaw });

    return recordStep<'valid' | 'invalid'>(context, {
      reader,
      writer,
      repeatable: true,
      transient: true,
      lenient: true,
      begin({ flowFile, schema: readerSchema, format }) {
        const name = detailsName?.(flowFile);
        const length = detailsLength(flowFile);
        let check: { validator: Validator; valid: RecordOutput } | undefined;
        let invalid: RecordOutput | undefined;
        let invalidCount = 0;

        function sort(read: RecordBatch): Awaitable<void> {
          const batch = coerces ? read.coerced(standardFormats()) : read;
          const faulty = check!.validator.check(batch);
          const [good, bad] = divide(batch, (row) => faulty[row] === 0);
          check!.valid.write(good);
          invalidCount += bad.length;
          if (bad.length === 0 || !context.isConnected('invalid')) return;
          if (invalid) return invalid.write(bad);
          return andThen(invalidWriter.prepare(flowFile), (other) =>
            (invalid = outputFor(other, readerSchema)).write(bad),
          );
        }

        return {
          batch(batch) {
            if (check) return sort(batch);
            return andThen(namedSchema(settings, flowFile), (schema = readerSchema) => {
              check = { validator: new Validator(schema, settings), valid: outputFor(format!, schema) };
              return sort(batch);
            });
          },
          end() {
            if (check?.valid.count) check.valid.finish();
            invalid?.finish();
          },
          route(original, to) {
            if (check === undefined) return;
            const { validator, valid } = check;
            context.count('Records Validated', valid.count + invalidCount);
            context.count('Records Found Valid', valid.count);
            context.count('Records Found Invalid', invalidCount);
            if (valid.count > 0) to.valid(valid.attachTo(original.child()));
            const details = name ? { [name]: describeFaults(validator).slice(0, length) } : {};
            if (invalid) to.invalid(invalid.attachTo(original.child()).withAttributes(details));
          },
        };
      },
    });
  },
});
