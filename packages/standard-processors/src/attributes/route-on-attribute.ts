import { defineProcessor, property, type FlowFile, type Routes } from '@headrace/sdk';

const ROUTE = 'RouteOnAttribute.Route';
const BY_NAME = 'Route to Property name';
const IF_ALL = "Route to 'match' if all match";
const IF_ANY = "Route to 'match' if any matches";

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.RouteOnAttribute',
  summary: 'Routes each FlowFile by conditions on its attributes.',
  properties: {
    strategy: property.oneOf(
      'Routing Strategy',
      {
        [BY_NAME]: BY_NAME,
        [IF_ALL]: "Route to 'matched' if all match",
        [IF_ANY]: "Route to 'matched' if any matches",
      },
      {
        description: 'Either a copy goes to each condition that holds, or the conditions together decide on `matched`.',
        default: BY_NAME,
      },
    ),
  },
  dynamic: property.text('A relationship, with its condition', { expressions: 'flowfile' }),
  relationships: ({ strategy, dynamic }) => [
    ...new Set([...(strategy === BY_NAME ? dynamic.keys() : ['matched']), 'unmatched']),
  ],
  writes: { [ROUTE]: 'The relationship that the FlowFile went to.' },

  validate({ dynamic }, validation) {
    for (const [name, { template }] of dynamic) {
      if (template.resultType === 'boolean') continue;
      validation.error(
        `"${name}" must be one expression that gives true or false, with nothing around it, such as ` +
          `\${status:equals('200')}. It is ${JSON.stringify(template.source)}.`,
      );
    }
  },

  create({ strategy, dynamic }) {
    const conditions = [...dynamic].map(([name, { template }]) => ({ template, send: senderTo(name) }));
    const [matched, unmatched] = [senderTo('matched'), senderTo('unmatched')];

    if (strategy === BY_NAME) {
      return (flowFile, to) => {
        let matches = 0;
        for (const { template, send } of conditions) {
          if (template.evaluate(flowFile) === 'true') send(matches++ === 0 ? flowFile : flowFile.child(), to);
        }
        if (matches === 0) unmatched(flowFile, to);
      };
    }
    const needed = strategy === IF_ALL ? conditions.length : 1;
    return (flowFile, to) => {
      let matches = 0;
      for (const { template } of conditions) if (template.evaluate(flowFile) === 'true') matches++;
      (matches >= needed ? matched : unmatched)(flowFile, to);
    };
  },
});

function senderTo(relationship: string): (flowFile: FlowFile, to: Routes) => void {
  const [names, values] = [[ROUTE], [relationship]];
  return (flowFile, to) => to[relationship]!(flowFile.withValues(names, values));
}
