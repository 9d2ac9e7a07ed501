import { isJsonObject, type JsonObject, type JsonValue } from '@headrace/expression/json';
import { RecordBatch, recordProperties, recordStep, types } from '@headrace/records';
import { defineProcessor } from '@headrace/sdk';
import { JOLT_DIFFERENCES, joltProperties, operationFor, validateJolt } from './jolt-properties.ts';
import { Shape, toJson } from './record-values.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.jolt.JoltTransformRecord',
  formerly: ['org.apache.nifi.processors.jolt.record.JoltTransformRecord'],
  summary: 'Reshapes each record with a Jolt specification.',
  details: 'A record that becomes an array gives a record for each item, and one that becomes null gives none.',
  differences: [
    ...JOLT_DIFFERENCES,
    'An inherited schema covers all transformed records. NiFi takes it from the first, and drops or converts what later ones have beyond that.',
  ],
  properties: {
    ...joltProperties,
    reader: { ...recordProperties.reader, formerly: 'jolt-record-record-reader' },
    writer: { ...recordProperties.writer, formerly: 'jolt-record-record-writer' },
  },
  relationships: ['success', 'original', 'failure'],
  writes: { 'record.count': 'The number of records written.', 'mime.type': 'The media type of the writer.' },
  validate: validateJolt,

  create(values, context) {
    const operationOf = operationFor(values);
    return recordStep<'success' | 'original'>(context, {
      reader: values.reader,
      writer: values.writer,
      repeatable: true,
      transient: true,
      begin(pass) {
        const apply = operationOf(pass.flowFile);
        const output = pass.output();
        const shape = new Shape();
        return {
          batch(batch, offset) {
            const results: JsonObject[] = [];
            for (const [index, record] of batch.records().entries()) {
              collectObjects(apply(toJson(record, types.any)), offset + index + 1, results);
              if (offset === 0 && results.length === 0)
                throw new Error('The Jolt specification makes nothing of the first record.');
            }
            for (const result of results) shape.add(result);
            output.write(
              RecordBatch.fromRows(
                shape.schema,
                results.map((result) => shape.row(result)),
              ),
            );
          },
          route(flowFile, to) {
            to.success(output.attachTo(flowFile.child()));
            to.original(flowFile);
          },
        };
      },
    });
  },
});

function collectObjects(result: JsonValue, recordNumber: number, objects: JsonObject[]): void {
  for (const item of Array.isArray(result) ? result : [result]) {
    if (isJsonObject(item)) objects.push(item);
    else if (item !== null)
      throw new Error(`Record ${recordNumber} became a value that is not an object, so not a record.`);
  }
}
