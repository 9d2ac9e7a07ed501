import { defineProcessor, property } from '@headrace/sdk';
import { DOCUMENT, documentCodecs, ELEMENT, type Item } from './node.ts';
import { compileQueries, queryDifferences, queryProperties, queryStep, validateQueries } from './query.ts';
import { serialize } from './serialize.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.EvaluateXQuery',
  summary: 'Puts each item that XQueries find in an XML document into an attribute, or into a FlowFile.',
  differences: queryDifferences,
  properties: {
    ...queryProperties,
    method: property.oneOf('Output: Method', ['xml', 'html', 'text'], {
      description: 'How an element is written.',
      default: 'xml',
    }),
    omitsDeclaration: property.boolean('Output: Omit XML Declaration', {
      description: 'Whether the declaration is left out.',
      default: 'false',
    }),
    indents: property.boolean('Output: Indent', {
      description: 'Whether each element gets an indented line.',
      default: 'false',
    }),
  },
  dynamic: property.text('Attribute name', {
    description: 'An XQuery. Several items go to `name.1`, `name.2` and so on.',
  }),
  relationships: ['matched', 'unmatched', 'failure'],
  validate: (values, validation) => validateQueries(values, 'XQuery', validation),
  create(values) {
    const queries = compileQueries(values.dynamic, 'XQuery');
    const codec = documentCodecs[values.allowsDtd ? 'read' : 'refuse'];

    function written(item: Item): string {
      if (typeof item === 'string') return item;
      return item.nodeType === ELEMENT || item.nodeType === DOCUMENT ? serialize(item, values) : item.text;
    }

    return queryStep((flowFile) => {
      const document = flowFile.content.as(codec);
      const results: [name: string, text: string][] = [];
      for (const [name, query] of queries) {
        query(document).forEach((item, index, all) =>
          results.push([all.length > 1 ? `${name}.${index + 1}` : name, written(item)]),
        );
      }
      if (results.length === 0) return [];
      if (values.destination === 'flowfile-attribute') return [flowFile.withAttributes(Object.fromEntries(results))];
      return results.map(([, text]) => (results.length > 1 ? flowFile.child(text) : flowFile.withContent(text)));
    });
  },
});
