import { inHashOrder } from '@headrace/expression';
import { actualCharset, DataLossError, defineProcessor, property, type FlowFile, type Values } from '@headrace/sdk';
import { textOf } from '../text/lines.ts';
import { ANY_RESOURCE, Grok, loadPatterns, Typed, validateGrok, type Capture } from './grok.ts';

const properties = {
  expression: property.text('Grok Expression', { description: 'What to look for.', required: true }),
  patterns: property.resource('Grok Patterns', ANY_RESOURCE, {
    description: 'More patterns, with a line `NAME pattern` for each.',
    formerly: 'Grok Pattern file',
  }),
  destination: property.oneOf('Destination', ['flowfile-attribute', 'flowfile-content'], {
    description: 'Whether the captures become attributes, or a JSON object in place of the content.',
    default: 'flowfile-attribute',
  }),
  charset: property.charset('Character Set', { description: 'The encoding of the content.', default: 'UTF-8' }),
  limit: property.dataSize('Maximum Buffer Size', {
    description: 'How much of the content is searched.',
    default: '1 MB',
  }),
  namedOnly: property.boolean('Named Captures Only', {
    description: 'Whether references without a name are left out.',
    formerly: 'Named captures only',
    default: 'false',
  }),
  keepsEmpty: property.boolean('Keep Empty Captures', {
    description: 'Whether a reference that took no part in the match is kept, as null.',
    default: 'true',
  }),
};

const compile = async ({ expression, patterns, namedOnly }: Values<typeof properties>): Promise<Grok> =>
  new Grok(expression, await loadPatterns(patterns), namedOnly);

const listed = (texts: readonly string[], separator: string): string =>
  texts.length > 1 ? `[${texts.join(separator)}]` : texts[0]!;

const json = (capture: Capture): string =>
  capture instanceof Typed && !/N|I/.test(capture.text) ? capture.text : JSON.stringify(capture && String(capture));

function withAttributes(flowFile: FlowFile, captures: ReadonlyMap<string, Capture[]>): FlowFile {
  const present = [...captures].filter(([, values]) => values.length > 1 || values[0] !== null);
  return flowFile.withValues(
    present.map(([name]) => `grok.${name}`),
    present.map(([, values]) => listed(values.map(String), ', ')),
  );
}

function withContent(flowFile: FlowFile, captures: ReadonlyMap<string, Capture[]>): FlowFile {
  const members = inHashOrder(captures.keys()).map(
    (name) => `${JSON.stringify(name)}:${listed(captures.get(name)!.map(json), ',')}`,
  );
  return flowFile.withContent(`{${members.join(',')}}`).withAttributes({ 'mime.type': 'application/json' });
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ExtractGrok',
  summary: 'Puts what a Grok expression captures into attributes, or into JSON.',
  differences: [
    'Content that is not in the Character Set goes to `unmatched`, with the cause. NiFi replaces its bytes.',
  ],
  properties,
  relationships: ['matched', 'unmatched'],
  writes: { 'grok.<name>': 'Each capture. Several of one name are a list, such as `[a, b]`.' },
  validate: (values, validation) => validateGrok([values.patterns], () => compile(values), validation),
  async create(values) {
    const { charset, limit, keepsEmpty } = values;
    const grok = await compile(values);
    const deliver = values.destination === 'flowfile-content' ? withContent : withAttributes;
    return (flowFile, to) => {
      const { content } = flowFile;
      let captures: Map<string, Capture[]> | undefined;
      try {
        // The limit may cut a character, which a decoder holds back.
        const head = (): string => actualCharset(content, charset).decoder().write(content.slice(0, limit).bytes());
        captures = grok.match(content.size > limit ? head() : textOf(content, charset));
      } catch (cause) {
        return to.unmatched(flowFile, new DataLossError('The content cannot be searched.', { cause }));
      }
      for (const [name, all] of keepsEmpty ? [] : (captures ?? [])) {
        const present = all.filter((capture) => capture !== null);
        if (present.length > 0) captures!.set(name, present);
        else captures!.delete(name);
      }
      if (captures?.size) to.matched(deliver(flowFile, captures));
      else to.unmatched(flowFile);
    };
  },
});
