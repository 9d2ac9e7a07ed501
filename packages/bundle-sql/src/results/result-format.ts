import { field, RecordSetWriterFactory, Schema, type Awaitable, type RecordFormat } from '@headrace/records';
import { property, type FlowFile, type Values } from '@headrace/sdk';
import type { ResultField, Typing } from './result-fields.ts';

/** How the rows of a result become content. */
export interface ResultFormat {
  readonly typing: Typing;
  readonly format: RecordFormat;
  /** `table` is where the first column comes from. */
  schemaOf(fields: readonly ResultField[], table: string | undefined): Schema;
}

export type ResultFormats = (flowFile?: FlowFile) => Awaitable<ResultFormat>;

export const decimalProperties = {
  precision: property.integer('Default Decimal Precision', {
    default: '10',
    min: 1,
    formerly: 'dbf-default-precision',
    expressions: 'flowfile',
    description: 'The number of digits of a decimal column that declares none.',
  }),
  scale: property.integer('Default Decimal Scale', {
    default: '0',
    min: 0,
    formerly: 'dbf-default-scale',
    expressions: 'flowfile',
    description: 'The number of digits after the point of a decimal column that declares none.',
  }),
};

export const typingProperties = {
  logicalTypes: property.boolean('Use Avro Logical Types', {
    default: 'false',
    formerly: 'dbf-user-logical-types',
    description: 'Gives decimals, dates and times their own types. Otherwise they are text.',
  }),
  ...decimalProperties,
};

export const typingOf = (values: Omit<Values<typeof typingProperties>, 'dynamic'>, flowFile?: FlowFile): Typing => ({
  logicalTypes: values.logicalTypes,
  precision: values.precision(flowFile),
  scale: values.scale(flowFile),
});

export const recordResultProperties = {
  writer: property.service('Record Writer', RecordSetWriterFactory, {
    required: true,
    formerly: ['esqlrecord-record-writer', 'qdbtr-record-writer'],
    description: 'Writes the rows.',
  }),
  normalize: property.tuning('Normalize Table/Column Names', {
    formerly: ['esqlrecord-normalize', 'qdbtr-normalize'],
    description: 'As in NiFi, the fields keep the labels of the query either way.',
  }),
  ...typingProperties,
};

export function recordSchemaOf(fields: readonly Pick<ResultField, 'name' | 'type'>[]): Schema {
  const names = fields.map(({ name }) => name);
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated !== undefined) throw new Error(`Two columns are named "${repeated}". Rename one with AS.`);
  return new Schema(fields.map(({ name, type }) => field(name, type)));
}

export const recordResults =
  (values: Omit<Values<typeof recordResultProperties>, 'dynamic'>): ResultFormats =>
  async (flowFile) => ({
    typing: { ...typingOf(values, flowFile), keepsMoments: true },
    format: await values.writer.prepare(flowFile),
    schemaOf: recordSchemaOf,
  });
