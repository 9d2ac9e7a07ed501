import { JsonSyntaxError, parseJson } from '@headrace/expression/json';
import { unreadable } from './unreadable.ts';

/** Explains text that `JSON.parse` refused. Its own message may lack the place, and may quote a password. */
export function jsonFault(text: string, file: string): Error {
  try {
    parseJson(text);
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    const fault =
      error.code === 'data-loss' ? 'more follows the end of the flow.' : error.message.replace(/^.*?: /, '');
    const place = { file, line: error.line, column: error.column };
    return unreadable(`This is not valid JSON: ${fault} Correct it, or export the flow again.`, place);
  }
  return unreadable('This is not valid JSON. Export the flow again.', { file });
}
