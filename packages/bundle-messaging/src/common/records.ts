import {
  batchesOf,
  Column,
  perSchema,
  RecordOutput,
  RecordReaderFactory,
  RecordSetWriterFactory,
  Schema,
  type Field,
  type RecordBatch,
  type RecordFormat,
  type Value,
} from '@headrace/records';
import {
  errorCode,
  FlowFile,
  property,
  type AttributeChanges,
  type Content,
  type ProcessorContext,
  type Route,
} from '@headrace/sdk';

export const recordProperties = {
  reader: property.service('Record Reader', RecordReaderFactory, {
    formerly: 'record-reader',
    description: 'With it, a FlowFile holds the records of many messages.',
  }),
  writer: property.service('Record Writer', RecordSetWriterFactory, {
    formerly: 'record-writer',
    required: true,
    when: { reader: [] },
    description: 'Writes those records.',
  }),
};

const NO_FIELDS = new Schema([]);

/** Each record as a message of its own. */
export async function recordBodies(
  readers: RecordReaderFactory,
  writers: RecordSetWriterFactory,
  flowFile: FlowFile,
  context: ProcessorContext,
): Promise<Iterable<Content>> {
  const newContent = context.newContent.bind(context);
  const reader = await readers.open(flowFile, { newContent });
  const format = await writers.prepare(flowFile);
  return (function* () {
    for (const batch of batchesOf(reader)) {
      for (let row = 0; row < batch.length; row++) {
        const output = new RecordOutput(format, newContent, batch.schema, { single: true });
        output.write(batch.select([row]));
        yield output.finish();
      }
    }
  })();
}

/** Fields of the same names are replaced, as in a message that has come this way before. */
export const extendedBy = (added: readonly Field[]): ((schema: Schema) => Schema) =>
  perSchema((schema) => new Schema([...schema.fields.filter((own) => !isAmong(added, own)), ...added]));

const isAmong = (fields: readonly Field[], { name }: Field): boolean => fields.some((each) => each.name === name);

/** Adds the same values to each record of a batch. */
export function appending(added: readonly Field[]): (batch: RecordBatch, values: readonly Value[]) => RecordBatch {
  const extend = extendedBy(added);
  return (batch, values) => {
    const schema = extend(batch.schema);
    const first = schema.fields.length - added.length;
    return added.reduce(
      (result, { type }, index) => result.withColumn(first + index, Column.repeat(type, values[index]!, batch.length)),
      batch.alignedTo(schema),
    );
  };
}

export interface RecordMessage {
  /** The message alone. */
  readonly flowFile: FlowFile;
  readonly decorate?: ((batch: RecordBatch) => RecordBatch) | undefined;
}

export interface Packing {
  readonly reader: RecordReaderFactory;
  readonly format: RecordFormat;
  readonly attributes: AttributeChanges;
  readonly success: Route;
  readonly failure: Route;
}

interface Parsed {
  readonly flowFile: FlowFile;
  readonly batches: readonly RecordBatch[];
}

/** One FlowFile for each run of messages with one schema. A bad message fails whole, and alone. */
export async function packRecords(
  messages: readonly RecordMessage[],
  { reader, format, attributes, success, failure }: Packing,
  context: ProcessorContext,
): Promise<void> {
  const newContent = context.newContent.bind(context);

  function write(run: readonly Parsed[]): RecordOutput {
    const output = new RecordOutput(format, newContent, NO_FIELDS);
    for (const { batches } of run) for (const batch of batches) output.write(batch);
    output.finish();
    return output;
  }

  function fitsWriter(message: Parsed): boolean {
    try {
      write([message]);
      return true;
    } catch (error) {
      failure(message.flowFile, error);
      return false;
    }
  }

  const runs: { key: string; members: Parsed[] }[] = [];
  for (const { flowFile, decorate } of messages) {
    try {
      const batches = Array.from(
        batchesOf(await reader.open(flowFile, { newContent })),
        (batch) => decorate?.(batch) ?? batch,
      );
      if (batches.length === 0) continue;
      const { key } = format.schema ?? batches[0]!.schema;
      if (runs.at(-1)?.key !== key) runs.push({ key, members: [] });
      runs.at(-1)!.members.push({ flowFile, batches });
    } catch (error) {
      // A schema registry that is down is no fault of the message.
      if (errorCode(error) === 'retryable') throw error;
      failure(flowFile, error);
    }
  }
  for (const { members } of runs) {
    let output: RecordOutput;
    try {
      output = write(members);
    } catch {
      output = write(members.filter(fitsWriter));
    }
    if (output.count > 0) success(output.attachTo(FlowFile.create(undefined, attributes)));
  }
}
