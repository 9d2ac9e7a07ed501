import { mapRecords, recordAttributes, recordProperties } from '@headrace/records';
import { compileRecordPath, renameFields, type Selected } from '@headrace/records/path';
import { defineProcessor, property } from '@headrace/sdk';
import { requirePathNames } from '../paths.ts';
import { FieldVariables } from './field-variables.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.RenameRecordField',
  summary: 'Renames fields of each record.',
  details: 'The new name can read `field.name`, `field.value`, `field.type` and `record.index`, which counts from 1.',
  differences: [
    'A wildcard also renames a field that is null, and a field may be given the name that it has. NiFi skips the one and fails on the other.',
    'A field that is renamed in only some records is written under both names. NiFi writes the names of the first record.',
  ],
  properties: recordProperties,
  dynamic: property.text('RecordPath', {
    description: 'The new name of the selected fields.',
    expressions: 'flowfile',
  }),
  relationships: ['success', 'failure'],
  writes: recordAttributes,
  validate: requirePathNames,
  create({ reader, writer, dynamic }, context) {
    const variables = new FieldVariables();
    const renames = Array.from(dynamic, ([path, newName]) => ({
      path: compileRecordPath(path),
      newName,
      readsData: /field\.value|record\.index|evaluateELString/.test(newName.template.source),
    }));
    return mapRecords(context, {
      reader,
      writer,
      begin:
        ({ flowFile }) =>
        (batch, offset) =>
          renames.reduce((renamed, { path, newName, readsData }) => {
            const naming = ({ name, value, type }: Selected, row: number): string => {
              const text = newName(flowFile, variables.of(name, value, type, offset + row));
              if (text === '') throw new Error(`The new name of the field "${name}" is empty.`);
              return text;
            };
            return renameFields(renamed, path, naming, readsData);
          }, batch),
    });
  },
});
