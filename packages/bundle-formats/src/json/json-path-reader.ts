import { memberNames, type JsonValue } from '@headrace/expression/json';
import { compileJsonPath } from '@headrace/expression/json-path';
import {
  andThen,
  declaredSchema,
  failedAt,
  INFER_SCHEMA,
  migrateSchemaProperties,
  RecordReaderFactory,
  schemaAccessProperties,
  timeFormatProperties,
  timeFormats,
  type Schema,
} from '@headrace/records';
import {
  fieldFromJson,
  JsonInference,
  jsonObjects,
  jsonParsingProperties,
  allowsComments,
  LENIENT_DIFFERENCE,
} from '@headrace/records/json';
import { defineService, property, type Content } from '@headrace/sdk';
import { readerOfRows, type Row } from '../text/lines.ts';

export default defineService({
  type: 'org.apache.nifi.json.JsonPathReader',
  summary: 'Reads JSON objects as records, with a JsonPath for each field.',
  details:
    'As in NiFi, an inferred schema also lists the members of the objects themselves, which are null unless a path has their name.',
  differences: [
    LENIENT_DIFFERENCE,
    'An inferred schema has a field for every path, of the type that it finds. NiFi drops paths that are not named like a member.',
  ],
  provides: [RecordReaderFactory],
  properties: {
    ...schemaAccessProperties(INFER_SCHEMA, 'infer-schema'),
    ...jsonParsingProperties,
    ...timeFormatProperties,
  },
  dynamic: property.parsed('Field name', compileJsonPath, {
    description: "The JsonPath of the field's value, within one object.",
  }),
  migrate: migrateSchemaProperties,
  validate({ dynamic }, validation) {
    if (dynamic.size === 0) validation.error('Add a property for each field, with its JsonPath.');
  },
  create({ dynamic: paths, ...declared }) {
    const values = { ...declared, dynamic: new Map<string, never>() };
    const { longestString } = values;
    const formats = timeFormats(values);
    const settings = { formats, longestString, comments: allowsComments(values) };

    function inferred(content: Content): Schema {
      const inference = new JsonInference();
      for (const objects of jsonObjects(content, settings)) {
        for (const object of objects) {
          for (const name of memberNames(object)) inference.member(name);
          for (const [name, path] of paths) inference.member(name).add(path.read(object) ?? null, formats);
        }
      }
      return inference.schema();
    }

    function* rowsOf(content: Content, { fields }: Schema): Generator<Row, void> {
      const readers = fields.map(({ name, aliases, type }) => {
        const path = paths.get([name, ...aliases].find((each) => paths.has(each)) ?? name);
        return (object: JsonValue) => path && fieldFromJson(path.read(object) ?? null, name, type, formats);
      });
      let count = 0;
      for (const objects of jsonObjects(content, settings)) {
        for (const object of objects) {
          count++;
          try {
            yield readers.map((read) => read(object));
          } catch (cause) {
            throw failedAt(`Record ${count}`, cause);
          }
        }
      }
    }

    return {
      open: (flowFile) =>
        andThen(declaredSchema(values, flowFile), ({ content, schema = inferred(content) }) =>
          readerOfRows(schema, rowsOf(content, schema)),
        ),
    };
  },
});
