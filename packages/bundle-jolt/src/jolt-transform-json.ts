import {
  cloneJson,
  escapeBeyondAscii,
  parseJson,
  prettyJson,
  stringifyJson,
  type JsonValue,
} from '@headrace/expression/json';
import { defineProcessor, property, type Content, type FlowFile, type Work } from '@headrace/sdk';
import { forEachJsonLine, jsonCodec, jsonTextOf, maxStringLength } from '@headrace/sdk/json';
import { JOLT_DIFFERENCES, joltProperties, operationFor, validateJolt } from './jolt-properties.ts';

const MIME_TYPE = ['mime.type'];
const JSON_TYPE = ['application/json'];
const JSON_LINES_TYPE = ['application/jsonl'];
const WITH_COMMENTS = { comments: true };

export default defineProcessor({
  type: 'org.apache.nifi.processors.jolt.JoltTransformJSON',
  formerly: ['org.apache.nifi.processors.standard.JoltTransformJSON'],
  summary: 'Reshapes JSON with a Jolt specification.',
  differences: [
    ...JOLT_DIFFERENCES,
    'Content that goes on after its first JSON document goes to `failure`. NiFi drops the rest.',
  ],
  properties: {
    ...joltProperties,
    source: property.oneOf('JSON Source', ['FLOW_FILE', 'ATTRIBUTE', 'JSON_LINES'], {
      default: 'FLOW_FILE',
      description: 'What is transformed: the content, an attribute, or each line of the content.',
    }),
    attribute: property.text('JSON Source Attribute', {
      required: true,
      when: { source: ['ATTRIBUTE'] },
      description: 'The attribute that holds the JSON, and gets the result.',
    }),
    pretty: property.boolean('Pretty Print', {
      default: 'false',
      formerly: 'pretty_print',
      when: { source: ['FLOW_FILE', 'ATTRIBUTE'] },
      description: 'Writes a member a line, indented.',
    }),
    maxStringLength,
    asciiOnly: property.boolean('Retain Unicode Escape Sequences', {
      default: 'false',
      description: 'Writes every character outside ASCII as a `\\u` escape.',
    }),
  },
  relationships: ['success', 'failure'],
  writes: { 'mime.type': '`application/json`, or `application/jsonl` for JSON Lines. Not written for an attribute.' },
  validate: validateJolt,

  create(values, context) {
    const { source, attribute, maxStringLength: limit } = values;
    const operationOf = operationFor(values);
    const stringify = values.pretty ? prettyJson : stringifyJson;
    const write = values.asciiOnly ? (value: JsonValue) => escapeBeyondAscii(stringify(value)) : stringify;

    function parse(text: string): JsonValue {
      const document = parseJson(text, WITH_COMMENTS);
      if (!limit.allows(text.length)) limit.check(document);
      return document;
    }

    /** Operations change their input, so they never get the value that the content keeps. */
    const documentIn = (content: Content): JsonValue =>
      content.isParsed(jsonCodec) && !limit.concerns(content)
        ? cloneJson(content.as(jsonCodec))
        : parse(jsonTextOf(content));

    function transformed(flowFile: FlowFile): FlowFile {
      const apply = operationOf(flowFile);
      if (source === 'FLOW_FILE') {
        return flowFile.withContent(write(apply(documentIn(flowFile.content)))).withValues(MIME_TYPE, JSON_TYPE);
      }
      const text = flowFile.attribute(attribute!);
      if (!text) throw new Error(`The attribute ${attribute} is missing or empty, so there is no JSON to transform.`);
      return flowFile.withValues([attribute!], [write(apply(parse(text)))]);
    }

    function* transformedLines(flowFile: FlowFile): Generator<void, FlowFile> {
      const apply = operationOf(flowFile);
      const output = context.newContent();
      yield* forEachJsonLine(flowFile.content, (line) => output.writeText(`${write(apply(parse(line)))}\n`));
      return flowFile.withContent(output.finish()).withValues(MIME_TYPE, JSON_LINES_TYPE);
    }

    if (source === 'JSON_LINES') {
      return function* (flowFile, to): Generator<void, void> {
        try {
          to.success(yield* transformedLines(flowFile));
        } catch (error) {
          to.failure(flowFile, error);
        }
      };
    }
    return (flowFile, to): Work => {
      try {
        to.success(transformed(flowFile));
      } catch (error) {
        to.failure(flowFile, error);
      }
    };
  },
});
