import { mapRecords, recordAttributes, recordProperties } from '@headrace/records';
import { compileRecordPath, type RecordPath } from '@headrace/records/path';
import { defineProcessor, property, type PerFlowFile } from '@headrace/sdk';
import { requirePathNames } from '../paths.ts';
import { literalUpdate, pathUpdate } from './updates.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.UpdateRecord',
  summary: 'Sets fields of each record, to text or to what a RecordPath gives.',
  details:
    'The properties apply in their order. A literal value can read `field.name`, `field.value`, `field.type` and `record.index`, which counts from 1. See [RecordPath](../records.md#recordpath).',
  differences: [
    'Setting a field under a missing or null parent creates the parent, and under a value that is no record fails. NiFi puts the field into the nearest record above.',
    'A field that one property adds can be read by the next. NiFi reads a null there.',
    'A field that only later records gain is written. NiFi writes the fields of the first record.',
    "A result that its field's type would change, such as `007` for an int, widens that type. NiFi converts it or fails.",
  ],
  properties: {
    ...recordProperties,
    strategy: property.oneOf(
      'Replacement Value Strategy',
      { 'literal-value': 'Literal Value', 'record-path-value': 'Record Path Value' },
      {
        description: 'Whether the values of the added properties are text or RecordPaths.',
        formerly: 'replacement-value-strategy',
        default: 'literal-value',
      },
    ),
  },
  dynamic: property.parsed(
    'RecordPath',
    (text, { strategy }) => (strategy === 'record-path-value' ? compileRecordPath(text) : text),
    { description: 'What the selected fields are set to.', expressions: 'flowfile' },
  ),
  relationships: ['success', 'failure'],
  writes: recordAttributes,
  validate: requirePathNames,
  create({ reader, writer, strategy, dynamic }, context) {
    const targets = Array.from(dynamic, ([name, value]) => ({ target: compileRecordPath(name), value }));
    return mapRecords(context, {
      reader,
      writer,
      begin({ flowFile }) {
        const updates = targets.map(({ target, value }) =>
          strategy === 'literal-value'
            ? literalUpdate(target, value as PerFlowFile<string>, flowFile)
            : pathUpdate(target, value(flowFile) as RecordPath),
        );
        return (batch, offset) => updates.reduce((updated, update) => update(updated, offset), batch);
      },
    });
  },
});
