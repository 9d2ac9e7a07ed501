import { defineProcessor, isDataLoss, property } from '@headrace/sdk';
import { TextWriter } from './text-writer.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ConvertCharacterSet',
  summary: 'Converts the content from one character set to another.',
  differences: [
    'A FlowFile with bytes that are not valid in the input character set, or with characters that the output one cannot hold, is parked. NiFi writes question marks.',
  ],
  properties: {
    input: property.charset('Input Character Set', {
      description: 'The encoding that the content has.',
      required: true,
      expressions: 'flowfile',
    }),
    output: property.charset('Output Character Set', {
      description: 'The encoding that it gets.',
      required: true,
      expressions: 'flowfile',
    }),
  },
  relationships: ['success'],

  create: ({ input, output }, context) =>
    function* (flowFile, to) {
      const decoder = input(flowFile).decoder();
      const writer = new TextWriter(context.newContent(), output(flowFile));
      try {
        for (const chunk of flowFile.content.chunks()) {
          writer.write(decoder.write(chunk));
          yield;
        }
        writer.write(decoder.end());
        to.success(flowFile.withContent(writer.finish()));
      } catch (error) {
        if (!isDataLoss(error)) throw error;
        context.park(flowFile, error);
      }
    },
});
