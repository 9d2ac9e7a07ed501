import { mapRecords, recordAttributes, recordProperties } from '@headrace/records';
import { removeFields } from '@headrace/records/path';
import { defineProcessor } from '@headrace/sdk';
import { pathProperties, pathsFor, requirePaths } from '../paths.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.RemoveRecordField',
  summary: 'Removes fields from each record, or elements from its arrays and maps.',
  differences: [
    'A field that a predicate picks in only some records is null in those. NiFi drops it from all, or from none, as the first record decides.',
    'What is selected is always removed. NiFi can leave a null field, a map entry, or the later of several elements.',
  ],
  properties: recordProperties,
  dynamic: pathProperties('Any name', 'The RecordPath of what is removed.'),
  relationships: ['success', 'failure'],
  writes: recordAttributes,
  validate(values, validation) {
    requirePaths(values, validation);
    for (const [name, path] of values.dynamic) {
      if (path.isConstant && path().fieldNames?.length === 0)
        validation.error(`"${name}" selects the whole record, which cannot be removed.`);
    }
  },
  create: ({ reader, writer, dynamic }, context) =>
    mapRecords(context, {
      reader,
      writer,
      begin({ flowFile }) {
        const paths = pathsFor(dynamic, flowFile);
        return (batch) => paths.reduce(removeFields, batch);
      },
    }),
});
