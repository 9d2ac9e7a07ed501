import { defineProcessor, property } from '@headrace/sdk';
import { textOf } from './compiler/expression.ts';
import { documentCodecs, type Item } from './node.ts';
import { compileQueries, queryDifferences, queryProperties, queryStep, validateQueries } from './query.ts';
import { serialize } from './serialize.ts';

const STYLE = { method: 'xml', indents: true, omitsDeclaration: false } as const;

function asNode(items: readonly Item[], name: string): string | undefined {
  const [item] = items;
  if (typeof item === 'string')
    throw new Error(`The XPath of "${name}" gives a value, not a node. Set Return Type to string.`);
  if (items.length > 1) throw new Error(`The XPath of "${name}" finds ${items.length} nodes, not one.`);
  return item && serialize(item, STYLE);
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.EvaluateXPath',
  summary: 'Puts what XPaths find in an XML document into attributes, or into the content.',
  details: 'The language is XPath 3.1. To match an element in a namespace, write `*:name` or use `local-name()`.',
  differences: ['With Allow DTD, an entity gives its text. NiFi drops it.', ...queryDifferences],
  properties: {
    ...queryProperties,
    returns: property.oneOf('Return Type', ['auto-detect', 'nodeset', 'string'], {
      description:
        'Whether the result is one node as XML, or the text of the first item. `auto-detect` is XML for content, and text for attributes.',
      default: 'auto-detect',
    }),
  },
  dynamic: property.text('Attribute name', { description: 'An XPath.' }),
  relationships: ['matched', 'unmatched', 'failure'],
  validate: (values, validation) => validateQueries(values, 'XPath', validation),
  create({ destination, returns, allowsDtd, dynamic }) {
    const toContent = destination === 'flowfile-content';
    const wantsNode = returns === 'nodeset' || (returns === 'auto-detect' && toContent);
    const queries = compileQueries(dynamic, 'XPath', !wantsNode);
    const names = [...dynamic.keys()];
    const codec = documentCodecs[allowsDtd ? 'read' : 'refuse'];

    return queryStep((flowFile) => {
      const document = flowFile.content.as(codec);
      const results = queries.map(([name, query]) =>
        wantsNode ? asNode(query(document), name) : textOf(query(document)[0] ?? ''),
      );
      if (results.length === 0 || results.includes(undefined)) return [];
      return [toContent ? flowFile.withContent(results[0]!) : flowFile.withValues(names, results)];
    });
  },
});
