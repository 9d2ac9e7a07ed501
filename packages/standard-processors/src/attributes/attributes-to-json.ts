import { inHashOrder, parseJsonContainer } from '@headrace/expression';
import { jsonObject, JsonSyntaxError, prettyJson, stringifyJson, type JsonValue } from '@headrace/expression/json';
import { defineProcessor, property, type FlowFile } from '@headrace/sdk';
import { CORE_ATTRIBUTES, DESTINATIONS } from './core-attributes.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.AttributesToJSON',
  summary: 'Writes attributes as a JSON object, into an attribute or the content.',
  differences: ['A nested value with text after its JSON goes to `failure`. NiFi drops that text.'],
  properties: {
    listed: property.parsed('Attributes List', parseNames, {
      description: 'The attributes to write, separated by commas. With neither this nor a pattern, all are written.',
    }),
    pattern: property.regex('Attributes Regular Expression', {
      description: 'Also writes each attribute whose whole name matches.',
      formerly: 'attributes-to-json-regex',
      expressions: 'environment',
    }),
    destination: property.oneOf('Destination', DESTINATIONS, {
      description: 'The attribute `JSONAttributes`, or the content.',
      default: 'flowfile-attribute',
    }),
    includeCore: property.boolean('Include Core Attributes', {
      description: 'Whether "all attributes" includes `filename`, `path`, `uuid`, `mime.type` and the like.',
      default: 'true',
    }),
    nullIfMissing: property.boolean('Null Value', {
      description: 'Writes a listed attribute that is missing as null, not as empty text.',
      default: 'false',
    }),
    handling: property.oneOf(
      'JSON Handling Strategy',
      { ESCAPED: 'Escaped', NESTED: 'Nested' },
      { description: 'Whether a value that is a JSON object or array stays text, or is nested.', default: 'ESCAPED' },
    ),
    pretty: property.boolean('Pretty Print', {
      description: 'Writes each member on its own line.',
      default: 'false',
      when: { destination: ['flowfile-content'] },
    }),
  },
  relationships: ['success', 'failure'],
  writes: {
    JSONAttributes: 'The JSON, if the destination is an attribute.',
    'mime.type': '`application/json`, if the destination is the content.',
  },

  create({ listed = [], pattern, destination, includeCore, nullIfMissing, handling, pretty }) {
    // NiFi keeps the list in a hash set of just its size, which decides the order of the members.
    const fixed = inHashOrder(new Set(listed), 2 ** Math.ceil(Math.log2(Math.max(listed.length, 1))));
    const format = pretty ? prettyJson : stringifyJson;

    function namesToWrite(flowFile: FlowFile): readonly string[] {
      if (!pattern && fixed.length > 0) return fixed;
      const all = inHashOrder(flowFile.attributeNames());
      if (pattern) return [...fixed, ...all.filter((name) => pattern.matches(name))];
      return includeCore ? all : all.filter((name) => !CORE_ATTRIBUTES.has(name));
    }

    function valueOf(text: string | undefined): JsonValue {
      if (text === undefined) return nullIfMissing ? null : '';
      return (handling === 'NESTED' ? parseJsonContainer(text) : undefined) ?? text;
    }

    return (flowFile, to) => {
      let json: string;
      try {
        json = format(jsonObject(namesToWrite(flowFile).map((name) => [name, valueOf(flowFile.attribute(name))])));
      } catch (error) {
        if (error instanceof JsonSyntaxError) return to.failure(flowFile, error);
        throw error;
      }
      if (destination === 'flowfile-attribute') to.success(flowFile.withAttributes({ JSONAttributes: json }));
      else to.success(flowFile.withContent(escapeSurrogates(json)).withAttributes({ 'mime.type': 'application/json' }));
    };
  },
});

/** As in NiFi, a name that is only spaces stays in the list, as the empty name. */
function parseNames(list: string): string[] {
  return list.trim() === '' ? [] : list.split(',').flatMap((name) => (name === '' ? [] : name.trim()));
}

/** NiFi does so when it writes bytes, but not when it writes an attribute. */
const escapeSurrogates = (json: string): string =>
  json.replace(/[\ud800-\udfff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).toUpperCase()}`);
