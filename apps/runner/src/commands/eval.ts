import { compileTemplate, type Template } from '@headrace/expression';
import { ConfigurationError, describeError, FlowFile } from '@headrace/sdk';
import { defineCommand, expectArguments, parsePairs } from '../command.ts';
import { print } from '../terminal.ts';

function compile(text: string): Template {
  const variables = new Map(Object.entries(process.env));
  try {
    return compileTemplate(text, { variable: (name) => variables.get(name) });
  } catch (error) {
    throw ConfigurationError.of('invalid-value', describeError(error));
  }
}

export default defineCommand({
  summary: 'Evaluates NiFi Expression Language.',
  usage: 'EXPRESSION [--attribute KEY=VALUE]...',
  flags: { attribute: { value: 'KEY=VALUE', multiple: true, help: 'An attribute of the FlowFile.' } },
  run(flags, positionals) {
    const [expression] = expectArguments(positionals, 'EXPRESSION');
    return print(`${compile(expression).evaluate(FlowFile.create('', parsePairs(flags.attribute, '--attribute')))}\n`);
  },
});
