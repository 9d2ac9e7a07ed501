import { escapeCsv, inHashOrder, unescapeCsv } from '@headrace/expression';
import { defineProcessor, property, type FlowFile } from '@headrace/sdk';
import { CORE_ATTRIBUTES, DESTINATIONS } from './core-attributes.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.AttributesToCSV',
  summary: 'Writes attributes as one line of CSV, into an attribute or the content.',
  properties: {
    listed: property.parsed('Attribute List', parseNames, {
      description:
        'The attributes to write, in order, as a line of CSV. With neither this nor a pattern, all are written.',
      formerly: 'attribute-list',
      expressions: 'flowfile',
    }),
    pattern: property.regex('Attributes Regular Expression', {
      description: 'Also writes each attribute whose whole name matches.',
      formerly: 'attributes-regex',
      expressions: 'flowfile',
    }),
    destination: property.oneOf('Destination', DESTINATIONS, {
      description: 'The attribute `CSVData`, or the content.',
      formerly: 'destination',
      default: 'flowfile-attribute',
    }),
    includeCore: property.boolean('Include Core Attributes', {
      description: 'Adds `path`, `filename`, `uuid` and the like. If false, they are written only when listed.',
      formerly: 'include-core-attributes',
      default: 'true',
    }),
    nullIfEmpty: property.boolean('Null Value', {
      description: 'Writes `null` for a listed or core attribute that is empty or missing.',
      formerly: 'null-value',
      default: 'false',
    }),
    includeSchema: property.boolean('Include Schema', {
      description: 'Also writes the names: as a header line, or in the attribute `CSVSchema`.',
      formerly: 'include-schema',
      default: 'false',
    }),
  },
  relationships: ['success', 'failure'],
  writes: {
    CSVData: 'The values, if the destination is an attribute.',
    CSVSchema: 'The names, if they are asked for and the destination is an attribute.',
    'mime.type': '`text/csv`, if the destination is the content.',
  },

  create({ listed, pattern, destination, includeCore, nullIfEmpty, includeSchema }) {
    const empty = nullIfEmpty ? 'null' : '';

    function columnsOf(flowFile: FlowFile): Map<string, string> {
      const names = listed?.(flowFile) ?? [];
      const matcher = pattern?.(flowFile);
      const columns = new Map(names.map((name) => [name, flowFile.attribute(name) || empty]));
      if (matcher || names.length === 0) {
        for (const name of inHashOrder(flowFile.attributeNames())) {
          if (matcher?.matches(name) ?? true) columns.set(name, flowFile.attribute(name)!);
        }
      }
      for (const name of CORE_ATTRIBUTES) {
        const value = includeCore ? flowFile.attribute(name) : undefined;
        if (value !== undefined) columns.set(name, value || empty);
        else if (!names.includes(name)) columns.delete(name);
      }
      return columns;
    }

    return (flowFile, to) => {
      const columns = columnsOf(flowFile);
      const data = lineOf(columns.values());
      const schema = includeSchema ? lineOf(columns.keys()) : undefined;
      if (destination === 'flowfile-attribute') {
        return to.success(flowFile.withAttributes({ CSVData: data, ...(includeSchema && { CSVSchema: schema }) }));
      }
      const content = includeSchema ? `${schema}\n${data}` : data;
      to.success(flowFile.withContent(content).withAttributes({ 'mime.type': 'text/csv' }));
    };
  },
});

const lineOf = (fields: Iterable<string>): string => Array.from(fields, escapeCsv).join(',');

function parseNames(line: string): string[] {
  if (line.trim() === '') return [];
  const fields = line.replace(/,+$/, '').matchAll(/((?:"[^"]*"|[^,])*),?/g);
  // The last match is the empty one at the end of the line.
  return Array.from(fields, ([, field]) => unescapeCsv(field!.trim())).slice(0, -1);
}
