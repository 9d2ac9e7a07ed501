import { pipelineSchema } from '@headrace/pipeline/json-schema';
import { stockComponents } from 'headrace';
import { defineCommand, expectArguments } from '../command.ts';
import { printJson } from '../terminal.ts';

export default defineCommand({
  summary: 'Prints the JSON Schema of YAML pipelines, for editors.',
  usage: '> pipeline.schema.json',
  flags: {},
  async run(flags, positionals) {
    expectArguments(positionals);
    await printJson(pipelineSchema(await Promise.all(stockComponents.map((entry) => entry.load()))));
  },
});
