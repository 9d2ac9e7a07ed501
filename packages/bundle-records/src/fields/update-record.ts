import { mapRecords, recordAttributes, recordProperties } from '@headrace/records';
import { compileRecordPath, type RecordPath } from '@headrace/records/path';
import { defineProcessor, property, type PerFlowFile } from '@headrace/sdk';
import { requirePathNames } from '../paths.ts';
import { inPropertyOrder } from '../property-order.ts';
import { literalUpdate, pathUpdate } from './updates.ts';

interface Setting {
  readonly target: RecordPath;
  readonly value: PerFlowFile<string | RecordPath>;
}

const mentions = (text: string, path: string): boolean =>
  text.split(path).some((after, index) => index > 0 && !/^\w/.test(after));

/** The top-level fields that one setting sets and a later one reads. */
const fieldsReadLater = (settings: readonly Setting[]): string[] =>
  settings.flatMap(({ target }, index) =>
    settings.slice(index + 1).some(({ value }) => mentions(value.template.source, target.text))
      ? (target.fieldNames?.[0] ?? [])
      : [],
  );

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.UpdateRecord',
  summary: 'Sets fields of each record, to text or to what a RecordPath gives.',
  details:
    'The properties apply in the order in which NiFi applies them, which follows from their names. A literal value can read `field.name`, `field.value`, `field.type` and `record.index`, which counts from 1. See [RecordPath](../records.md#recordpath).',
  differences: [
    'Setting a field under a missing or null parent creates the parent, and under a value that is no record fails. NiFi puts the field into the nearest record above.',
    'If a property reads a field that an earlier one adds, they all apply in the order in which they are written. NiFi reads a null there.',
    'A field that only later records gain is written. NiFi writes the fields of the first record.',
    "A result that its field's type would change, such as `007` for an int, widens that type. NiFi converts it or fails.",
    'A value that is no RecordPath, under Record Path Value, is refused at load. NiFi fails every FlowFile.',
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
    const compiled = (entries: Iterable<[string, Setting['value']]>): Setting[] =>
      Array.from(entries, ([name, value]) => ({ target: compileRecordPath(name), value }));
    const asWritten = compiled(dynamic);
    const asInNifi = compiled(inPropertyOrder(dynamic, 3));
    const readLater = strategy === 'literal-value' ? [] : fieldsReadLater(asWritten);
    return mapRecords(context, {
      reader,
      writer,
      begin({ flowFile, schema }) {
        const settings = readLater.some((name) => schema.indexOf(name) < 0) ? asWritten : asInNifi;
        const added = settings
          .flatMap(({ target }) => target.fieldNames?.[0] ?? [])
          .filter((name) => schema.indexOf(name) < 0);
        const updates = settings.map(({ target: path, value }) => {
          const target = { path, passesOver: /^\/[/*]/.test(path.text) ? added : [] };
          return strategy === 'literal-value'
            ? literalUpdate(target, value as PerFlowFile<string>, flowFile)
            : pathUpdate(target, value(flowFile) as RecordPath);
        });
        return (batch, offset) => updates.reduce((updated, update) => update(updated, offset), batch);
      },
    });
  },
});
