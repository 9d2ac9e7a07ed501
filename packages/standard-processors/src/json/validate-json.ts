import { parseJson, type JsonValue } from '@headrace/expression/json';
import { decodeText, defineProcessor, property, type FlowFile } from '@headrace/sdk';
import { forEachJsonLine, jsonTextOf, maxStringLength } from '@headrace/sdk/json';
import { compileSchema, JsonSchemaRegistry, parsePlainJson, schemaVersion, type SchemaCheck } from './json-schema.ts';

const BY_NAME = { strategy: ['SCHEMA_NAME_PROPERTY'] };
const BY_CONTENT = { strategy: ['SCHEMA_CONTENT_PROPERTY'] };

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ValidateJson',
  summary: 'Routes JSON content by whether it meets a JSON Schema.',
  differences: [
    'The messages in `json.validation.errors` are worded differently.',
    'Content that is empty, or goes on after its first JSON document, goes to `failure`. NiFi checks only the first.',
    'A `$ref` to another document is refused, not fetched.',
    'Numbers are compared as doubles, so bounds beyond 2^53 are not exact. The content itself is never changed.',
  ],
  properties: {
    strategy: property.oneOf(
      'Schema Access Strategy',
      { SCHEMA_NAME_PROPERTY: 'Schema Name Property', SCHEMA_CONTENT_PROPERTY: 'JSON Schema Property' },
      { default: 'SCHEMA_CONTENT_PROPERTY', description: 'Whether the schema comes from a registry or is given here.' },
    ),
    schemaName: property.text('Schema Name', {
      default: '${schema.name}',
      expressions: 'flowfile',
      when: BY_NAME,
      description: 'The name of the schema in the registry.',
    }),
    registry: property.service('JSON Schema Registry', JsonSchemaRegistry, {
      required: true,
      when: BY_NAME,
      description: 'Holds the schemas.',
    }),
    schema: property.resource(
      'JSON Schema',
      { url: true, text: true },
      {
        required: true,
        when: BY_CONTENT,
        description: 'The schema itself, or its file or URL. It is read once, at the start.',
      },
    ),
    version: { ...schemaVersion, when: BY_CONTENT },
    format: property.oneOf(
      'Input Format',
      { FLOW_FILE: 'FlowFile', JSON_LINES: 'JSON Lines' },
      {
        default: 'FLOW_FILE',
        description: 'Whether the content is one document, or one a line.',
      },
    ),
    maxStringLength,
  },
  relationships: ['valid', 'invalid', 'failure'],
  writes: { 'json.validation.errors': 'On `invalid`, each place that breaks the schema, and how.' },

  async create({ schemaName, registry, schema, version, format, maxStringLength: limit }) {
    const given = schema && (await compileSchema(decodeText(await schema.asResource().read()), version));

    function problemsIn(text: string, check: SchemaCheck): string | undefined {
      const document = parsePlainJson(text);
      if (!limit.allows(text.length)) limit.check(document as JsonValue);
      try {
        return check(document);
      } catch (error) {
        // `JSON.parse` has no limit on nesting. Our parser names it, if that is what used up the stack.
        if (error instanceof RangeError) parseJson(text, { comments: true });
        throw error;
      }
    }

    function* problemsOf(flowFile: FlowFile): Generator<void, string | undefined> {
      const check = given ?? registry!.get(schemaName(flowFile));
      if (format === 'FLOW_FILE') return problemsIn(jsonTextOf(flowFile.content), check);
      let first: string | undefined;
      yield* forEachJsonLine(flowFile.content, (line, number) => {
        const problems = first === undefined && problemsIn(line, check);
        if (problems) first = `JSON at line ${number} is invalid: ${problems}`;
      });
      return first;
    }

    return function* (flowFile, to) {
      try {
        const problems = yield* problemsOf(flowFile);
        if (problems === undefined) to.valid(flowFile);
        else to.invalid(flowFile.withAttributes({ 'json.validation.errors': problems }));
      } catch (error) {
        to.failure(flowFile, error);
      }
    };
  },
});
