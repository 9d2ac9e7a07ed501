import {
  andThen,
  declaredSchema,
  INFER_SCHEMA,
  migrateSchemaProperties,
  namedSchema,
  perSchema,
  RecordReaderFactory,
  schemaAccessProperties,
  schemaInferenceCache,
  SchemaNotFoundError,
  timeFormatProperties,
  timeFormats,
  type Schema,
} from '@headrace/records';
import { readJson, relayJson, jsonParsingProperties, allowsComments, LENIENT_DIFFERENCE } from '@headrace/records/json';
import { defineService, property } from '@headrace/sdk';

export default defineService({
  type: 'org.apache.nifi.json.JsonTreeReader',
  summary: 'Reads JSON objects, in sequence or in arrays, as records.',
  details: 'A record may be up to 120 MB, and nest 1,000 deep. Inference looks at every record.',
  differences: [
    LENIENT_DIFFERENCE,
    'A number, text or null in place of a record fails the FlowFile. NiFi drops it, and often the record after it.',
    'An inferred field is a decimal where a double would round one of its values.',
    'A value that is not an object fails in a field of type record or map. NiFi reads it as null or as empty.',
    'In a field that may be text or a number, `"042"` stays text.',
    'A nested field that is null in some records keeps the type of its other values. NiFi makes it a choice with string.',
  ],
  provides: [RecordReaderFactory],
  properties: {
    ...schemaAccessProperties(INFER_SCHEMA, 'infer-schema'),
    schemaInferenceCache,
    start: property.oneOf(
      'Starting Field Strategy',
      { ROOT_NODE: 'Root Node', NESTED_FIELD: 'Nested Field' },
      {
        description: 'Whether the records are at the top of the JSON or within a field.',
        formerly: 'starting-field-strategy',
        default: 'ROOT_NODE',
      },
    ),
    startingField: property.text('Starting Field Name', {
      description: 'The field, at any depth, that holds the records.',
      formerly: 'starting-field-name',
      required: true,
      when: { start: ['NESTED_FIELD'] },
    }),
    schemaScope: property.oneOf(
      'Schema Application Strategy',
      { WHOLE_JSON: 'Whole JSON', SELECTED_PART: 'Selected Part' },
      {
        description: 'Whether a given schema describes the whole JSON, or the records within the starting field.',
        formerly: 'schema-application-strategy',
        default: 'SELECTED_PART',
        when: { start: ['NESTED_FIELD'] },
      },
    ),
    ...jsonParsingProperties,
    ...timeFormatProperties,
  },
  migrate: migrateSchemaProperties,
  create(values) {
    const { startingField, longestString } = values;
    const settings = { formats: timeFormats(values), startingField, longestString, comments: allowsComments(values) };
    const recordSchema = perSchema((schema) =>
      values.schemaScope === 'WHOLE_JSON' ? schemaWithin(schema, startingField!) : schema,
    );
    return {
      relay(flowFile, format, written) {
        const schema = namedSchema(values, flowFile);
        // A lookup that is under way is made again, and reported, when the FlowFile is opened.
        if (schema instanceof Promise) return void schema.catch(() => {});
        return schema && relayJson(format, written, schema, settings);
      },
      open: (flowFile, options) =>
        andThen(declaredSchema(values, flowFile), ({ schema, content }) =>
          readJson(content, schema && recordSchema(schema), settings, options),
        ),
    };
  },
});

/** The schema of the records in the shallowest field of that name. */
function schemaWithin(whole: Schema, name: string): Schema {
  const pending = new Set([whole]);
  for (const { fields } of pending) {
    for (const each of fields) {
      const type = each.type.kind === 'array' ? each.type.element : each.type;
      if (type.kind !== 'record') continue;
      if (each.name === name) return type.schema;
      pending.add(type.schema);
    }
  }
  throw new SchemaNotFoundError(`The schema has no field "${name}" that holds records. Check Starting Field Name.`);
}
