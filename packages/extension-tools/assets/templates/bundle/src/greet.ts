import { defineProcessor, property } from '@headrace/sdk';

export default defineProcessor({
  type: '__group__.Greet',
  summary: 'Greets whoever the content names.',
  properties: {
    greeting: property.text('Greeting', {
      description: 'What goes before the name.',
      default: 'Hello',
      expressions: 'flowfile',
    }),
  },
  relationships: ['success', 'failure'],
  create:
    ({ greeting }) =>
    (flowFile, to) => {
      const name = flowFile.content.text().trim();
      if (name === '') to.failure(flowFile, new Error('The content holds no name.'));
      else to.success(flowFile.withContent(`${greeting(flowFile)}, ${name}!`));
    },
});
