import { javaTrim } from '@headrace/java-compat';
import { defineProcessor, isDataLoss, property, type FlowFile } from '@headrace/sdk';
import { characterSet, lineBatches, withoutEnding } from './decoding.ts';
import { COMPARISONS, CurrentLine, type LineTest, type Matching } from './line-conditions.ts';
import { TextWriter } from './text-writer.ts';

const TO_EACH = 'Route to each matching Property Name';
const IF_ALL = "Route to 'matched' if line matches all conditions";
const IF_ANY = "Route to 'matched' if lines matches any condition";
const NAMES = ['RouteText.Route', 'RouteText.Group'];

interface Output {
  readonly route: string;
  readonly group: string;
  readonly writer: TextWriter;
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.RouteText',
  summary: 'Sorts the lines of the content into one FlowFile for each relationship, and for each group.',
  differences: [
    'A FlowFile with bytes that are not valid in the character set is parked. NiFi replaces them.',
    'UTF-16 output has one byte order mark. NiFi writes one before every line.',
  ],
  properties: {
    routing: property.oneOf('Routing Strategy', [TO_EACH, IF_ALL, IF_ANY], {
      description: 'Where a line goes.',
      default: TO_EACH,
    }),
    matching: property.oneOf('Matching Strategy', Object.keys(COMPARISONS) as Matching[], {
      description: 'How a line is compared with each condition. An expression to satisfy sees `line` and `lineNo`.',
      required: true,
    }),
    charset: characterSet,
    trim: property.boolean('Ignore Leading/Trailing Whitespace', {
      description: 'Trims each line for the comparison only.',
      default: 'true',
    }),
    ignoreCase: property.boolean('Ignore Case', {
      description: 'Compares in any letter case. It has no effect on expressions.',
      default: 'false',
    }),
    grouping: property.regex('Grouping Regular Expression', {
      description: 'Lines share a FlowFile only if this matches them whole with equal groups, or not at all.',
    }),
  },
  dynamic: property.parsed(
    'The name of a relationship',
    (text, { matching, ignoreCase }): LineTest =>
      COMPARISONS[(matching ?? 'Equals') as Matching](text, ignoreCase === true),
    {
      description: 'The condition for its lines.',
      expressions: 'flowfile',
    },
  ),
  relationships: ({ routing, dynamic }) => [
    ...new Set(['original', 'unmatched', ...(routing === TO_EACH ? dynamic.keys() : ['matched'])]),
  ],
  writes: {
    'RouteText.Route': 'The relationship that the FlowFile went to.',
    'RouteText.Group': 'The groups that its lines share, with commas between them.',
  },

  validate({ matching, dynamic }, validation) {
    if (dynamic.size === 0) validation.error('There is no condition. Add one as a property of your own.');
    for (const [name, { template }] of dynamic) {
      if (matching === 'Satisfies Expression' && template.resultType !== 'boolean')
        validation.error(`"${name}" must be one expression that gives true or false.`);
    }
  },

  create({ routing, matching, charset, trim, grouping, dynamic }, context) {
    const names = [...dynamic.keys()];

    function* sort(flowFile: FlowFile): Generator<void, Iterable<Output>> {
      const line = new CurrentLine();
      const tests = [...dynamic.values()].map((testFor): LineTest =>
        matching === 'Satisfies Expression' ? (text) => testFor(flowFile, line)(text) : testFor(flowFile),
      );
      const outputs = new Map<string, Output>();

      function add(route: string, compared: string): void {
        if (!context.isConnected(route)) return;
        const groups = grouping?.matchWhole(compared)?.slice(1);
        const key = grouping ? JSON.stringify([route, groups ?? []]) : route;
        if (!outputs.has(key))
          outputs.set(key, {
            route,
            group: groups?.join(', ') ?? '',
            writer: new TextWriter(context.newContent(), charset),
          });
        outputs.get(key)!.writer.write(line.text);
      }

      for (const { lines } of lineBatches(flowFile.content, charset.decoder())) {
        for (line.text of lines) {
          line.number++;
          // In NiFi, an empty line keeps the first character of its ending.
          const compared = trim ? javaTrim(line.text) : withoutEnding(line.text) || line.text[0]!;
          const passes = (test: LineTest): boolean => test(compared);
          const routes =
            routing === TO_EACH
              ? names.filter((_, index) => passes(tests[index]!))
              : (routing === IF_ALL ? tests.every(passes) : tests.some(passes))
                ? ['matched']
                : [];
          for (const route of routes) add(route, compared);
          if (routes.length === 0) add('unmatched', compared);
        }
        yield;
      }
      return outputs.values();
    }

    return function* (flowFile, to) {
      try {
        for (const { route, group, writer } of yield* sort(flowFile))
          to[route]!(flowFile.child(writer.finish(), NAMES, [route, group]));
      } catch (error) {
        if (!isDataLoss(error)) throw error;
        return context.park(flowFile, error);
      }
      to.original!(flowFile.withAttributes({ 'RouteText.Route': 'original' }));
    };
  },
});
