import type { Faker } from '@faker-js/faker';
import { ambient, inHashOrder } from '@headrace/expression';
import {
  parseAvroSchema,
  RecordBatch,
  RecordOutput,
  recordProperties,
  types,
  type RecordValue,
  type Schema,
} from '@headrace/records';
import { defineProcessor, describeError, FlowFile, property } from '@headrace/sdk';
import { outputAttributes } from '../outputs.ts';
import { fakeType } from './fake-types.ts';
import { makerFor, recordOfMakers } from './makers.ts';
import { predefined } from './predefined.ts';

const BATCH_SIZE = 1000;

const loadFaker = async (): Promise<Faker> => (await import('@faker-js/faker/locale/en')).faker;

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.GenerateRecord',
  summary: 'Makes a FlowFile of random records, for trying a flow out.',
  details:
    'The fields come from Schema Text, a Predefined Schema, or added properties that each name a kind of fake data, such as `Name.fullName`, `Address.city`, `Internet.emailAddress`, `Number.Integer` or `DateAndTime.pastDate`.',
  differences: [
    "The common kinds of fake data are there, from another library. The others, such as NiFi's film and game characters, are refused by name.",
  ],
  input: 'forbidden',
  properties: {
    writer: recordProperties.writer,
    count: property.integer('Number of Records', {
      description: 'How many records each FlowFile has.',
      formerly: 'number-of-records',
      default: '100',
      min: 0,
      expressions: 'environment',
    }),
    nullable: property.boolean('Nullable Fields', {
      description: 'Whether fields may be null. Schema Text says that for itself.',
      formerly: 'nullable-fields',
      default: 'true',
    }),
    percent: property.integer('Null Value Percentage', {
      description: 'The chance that a nullable field is null.',
      formerly: 'null-percentage',
      default: '0',
      min: 0,
      max: 100,
      expressions: 'environment',
      when: { nullable: ['true'] },
    }),
    schema: property.parsed('Schema Text', (text) => parseAvroSchema(text), {
      description: 'An Avro schema for the records.',
      formerly: 'schema-text',
      expressions: 'environment',
    }),
    named: property.oneOf(
      'Predefined Schema',
      {
        PERSON: 'Person',
        ORDER: 'Order',
        EVENT: 'Event',
        SENSOR: 'Sensor',
        PRODUCT: 'Product',
        STOCK_TRADE: 'Stock Trade',
        COMPLETE_EXAMPLE: 'Complete Example',
      },
      { description: 'A ready-made schema for the records.' },
    ),
  },
  dynamic: property.text('Field name', { description: 'The kind of fake data in the field.' }),
  relationships: ['success'],
  writes: outputAttributes,
  async validate({ schema, named, dynamic }, validation) {
    if (schema === undefined && named === undefined && dynamic.size === 0)
      validation.error('Set Schema Text or Predefined Schema, or add a property for each field.');
    if (named !== undefined && (schema !== undefined || dynamic.size > 0))
      validation.error('A Predefined Schema goes with neither Schema Text nor added properties.');
    if (schema !== undefined && dynamic.size > 0)
      return validation.warn('With Schema Text, added properties have no effect.');
    for (const kind of dynamic.values()) {
      try {
        fakeType(kind, await loadFaker());
      } catch (error) {
        validation.error(describeError(error), 'unsupported-value');
      }
    }
  },
  async create({ writer, count, nullable, percent, schema: given, named, dynamic }, context) {
    const faker = await loadFaker();
    const nulls = { nullable, percent };
    const fields = (): [string, ReturnType<typeof fakeType>][] =>
      inHashOrder(dynamic.keys()).map((name) => [name, fakeType(dynamic.get(name)!, faker)]);
    const maker = given
      ? makerFor(types.record(given), percent)
      : named
        ? predefined(named, nulls)
        : recordOfMakers(fields(), nulls);
    const { schema } = maker.type as { schema: Schema };
    return {
      async *poll(to) {
        const output = new RecordOutput(await writer.prepare(), () => context.newContent(), schema);
        faker.seed(Math.floor(ambient.random() * 2 ** 32));
        while (output.count < count) {
          const length = Math.min(BATCH_SIZE, count - output.count);
          output.write(
            RecordBatch.fromRecords(
              schema,
              Array.from({ length }, () => maker.make(faker) as RecordValue),
            ),
          );
          yield;
        }
        context.count('Records Processed', count);
        to.success(output.attachTo(FlowFile.create()));
      },
    };
  },
});
