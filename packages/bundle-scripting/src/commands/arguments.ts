import { property, type FlowFile, type PerFlowFile } from '@headrace/sdk';

/** No argument can hold it, so it can mark the character after it as plain text. */
const ESCAPE = '\0';

export function parseDelimiter(text: string): string {
  if (text.length !== 1) throw new Error('expected one character');
  return text;
}

export const environmentVariables = property.text('Environment variable', {
  description: 'Its value, added to the environment of the command.',
});

const separates = (character: string, delimiter: string): boolean =>
  character === delimiter || '\t\r\n'.includes(character);

/** Splits at the delimiter, tabs and line ends, except between double quotes, which are dropped. */
export function splitArguments(text: string, delimiter: string): string[] {
  const parts = [''];
  let isQuoted = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index]!;
    if (character === '"') isQuoted = !isQuoted;
    else if (!isQuoted && separates(character, delimiter)) parts.push('');
    else parts[parts.length - 1] += character === ESCAPE ? (text[++index] ?? '') : character;
  }
  return parts;
}

export interface Arguments {
  readonly list: readonly string[];
  /** For the attribute that reports them. */
  readonly text: string | undefined;
}

/** What an expression gives stays within its argument, unless that expression is all of the property. */
export function evaluateArguments(template: PerFlowFile<string>, flowFile: FlowFile, delimiter: string): Arguments {
  const results: string[] = [];
  const marked = template(flowFile, {
    decorate(result) {
      results.push(result);
      return result.replace(/[^]/g, `${ESCAPE}$&`);
    },
  });
  const text = marked.replace(/\0([^])/g, '$1');
  if (text.includes(ESCAPE)) throw new Error('An argument holds the character NUL, which no command can take.');
  const isWholeList = results.length === 1 && results[0] === text;
  return { text, list: text.trim() === '' ? [] : splitArguments(isWholeList ? text : marked, delimiter) };
}
