import { runTask, type Task } from '@headrace/records';
import { Content, defineProcessor, describeError, property, type FlowFile, type Routes } from '@headrace/sdk';
import { checkXml } from './well-formed.ts';

const ERROR = 'validatexml.invalid.error';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ValidateXml',
  summary: 'Checks that XML is well-formed, and that it follows an XML Schema.',
  differences: ['A schema can include and import local files, but not URLs.'],
  properties: {
    schema: property.resource(
      'Schema File',
      { url: true },
      {
        description: 'An XML Schema 1.0. If unset, XML need only be well-formed.',
        expressions: 'environment',
      },
    ),
    attribute: property.text('XML Source Attribute', {
      description: 'The attribute that holds the XML, in place of the content.',
      expressions: 'environment',
    }),
  },
  relationships: ['valid', 'invalid'],
  writes: { [ERROR]: 'Why it is invalid.' },
  async create({ schema, attribute }) {
    const xsd = schema && (await (await import('./xsd.ts')).loadXsd(schema.asResource()));

    function* route(flowFile: FlowFile, to: Routes<'valid' | 'invalid'>): Task {
      const content = attribute === undefined ? flowFile.content : Content.from(flowFile.attribute(attribute) ?? '');
      try {
        yield* checkXml(content, 'skip');
        xsd?.check(content);
      } catch (error) {
        return to.invalid(flowFile.withAttributes({ [ERROR]: describeError(error) }));
      }
      to.valid(flowFile);
    }

    return { transform: (flowFile, to) => runTask(route(flowFile, to)), close: () => xsd?.close() };
  },
});
