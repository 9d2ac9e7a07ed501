import { defineProcessor, property } from '@headrace/sdk';
import { characterSet, readExcerpt } from './decoding.ts';
import { QUOTED } from './regex-replacement.ts';

const ROUTE_NAME = ['RouteOnContent.Route'];
const UNMATCHED = ['unmatched'];

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.RouteOnContent',
  summary: 'Sends each FlowFile to every relationship whose regular expression matches its content.',
  properties: {
    requirement: property.oneOf('Match Requirement', ['content must match exactly', 'content must contain match'], {
      description: 'Whether all of the content must match, or any part.',
      default: 'content must match exactly',
    }),
    charset: characterSet,
    bufferSize: property.dataSize('Content Buffer Size', {
      description: 'Only this much of the content is looked at.',
      default: '1 MB',
    }),
  },
  dynamic: property.regex('The name of a relationship', {
    description: 'Its regular expression. What an expression gives is literal text.',
    expressions: 'flowfile',
  }),
  relationships: ({ dynamic }) => [...new Set(['unmatched', ...dynamic.keys()])],
  writes: { 'RouteOnContent.Route': 'The relationship that the FlowFile went to.' },

  create({ requirement, charset, bufferSize, dynamic }) {
    const isExact = requirement === 'content must match exactly';
    const routes = [...dynamic].map(([name, regexFor]) => ({ name, regexFor, values: [name] }));
    return (flowFile, to) => {
      const { text } = readExcerpt(flowFile.content, bufferSize, charset);
      let isRouted = false;
      for (const { name, regexFor, values } of routes) {
        const regex = regexFor(flowFile, QUOTED);
        if (!(isExact ? regex.matches(text) : regex.find(text))) continue;
        to[name]!(
          isRouted ? flowFile.child(flowFile.content, ROUTE_NAME, values) : flowFile.withValues(ROUTE_NAME, values),
        );
        isRouted = true;
      }
      if (!isRouted) to.unmatched!(flowFile.withValues(ROUTE_NAME, UNMATCHED));
    };
  },
});
