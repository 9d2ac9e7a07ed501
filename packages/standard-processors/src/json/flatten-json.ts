import {
  escapeBeyondAscii,
  isJsonContainer,
  isJsonObject,
  nameOf,
  parseJson,
  quoteJson,
  stringifyJson,
  type JsonValue,
} from '@headrace/expression/json';
import { Content, defineProcessor, property } from '@headrace/sdk';
import { FLATTEN_MODES, Flattener } from './flatten.ts';
import { unflatten } from './unflatten.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.FlattenJson',
  summary: 'Turns nested JSON into one object whose names are paths, or back again.',
  differences: [
    'When two values would get the same name or place, the FlowFile goes to `failure`. NiFi keeps the last.',
    'Numbers keep all their digits, and control characters are always escaped.',
    'Empty content goes to `failure`, as it is not JSON.',
  ],
  properties: {
    separator: property.parsed('Separator', parseSeparator, {
      default: '.',
      expressions: 'flowfile',
      formerly: 'flatten-json-separator',
      description: 'The character between the names of a path.',
    }),
    mode: property.oneOf('Flatten Mode', FLATTEN_MODES, {
      default: 'keep arrays',
      formerly: 'flatten-mode',
      description: 'Whether arrays stay, or their items become `a[0]` (`normal`) or `a.0` (`dot notation`).',
    }),
    ignoresReserved: property.boolean('Ignore Reserved Characters', {
      default: 'false',
      formerly: 'ignore-reserved-characters',
      description: 'Leaves a name that holds the separator or a bracket as it is, in place of `["a.b"]`.',
    }),
    direction: property.oneOf('Return Type', ['flatten', 'unflatten'], {
      default: 'flatten',
      formerly: 'flatten-json-return-type',
      description: 'Which way to convert.',
    }),
    charset: property.charset('Character Set', {
      default: 'UTF-8',
      formerly: 'flatten-json-character-set',
      description: 'Of the content, in and out.',
    }),
    pretty: property.boolean('Pretty Print JSON', {
      default: 'false',
      formerly: 'flatten-json-pretty-print-json',
      description: 'Writes a member a line, indented.',
    }),
  },
  relationships: ['success', 'failure'],

  create({ separator, mode, ignoresReserved, direction, charset, pretty }) {
    let flattener: Flattener | undefined;
    return (flowFile, to) => {
      try {
        const document = parseJson(flowFile.content.text(charset));
        const style = { mode, ignoresReserved, separator: separator(flowFile) };
        if (flattener?.style.separator !== style.separator) flattener = new Flattener(style);
        const json =
          direction === 'flatten' ? writeFlat(flattener.flatten(document)) : stringifyJson(unflatten(document, style));
        to.success(flowFile.withContent(Content.fromText(pretty ? indent(json) : json, charset)));
      } catch (error) {
        to.failure(flowFile, error);
      }
    };
  },
});

function parseSeparator(text: string): string {
  if (!/^[^\s"[\]\\]$/.test(text))
    throw new Error('expected one character, and not a space, quote, bracket or backslash');
  return text;
}

const NEEDS_ESCAPE = /[^ !#-.0-[\]-~]/;

/** NiFi escapes `/` and all beyond ASCII, but only in the outermost names and strings. */
function writeOutermost(value: JsonValue): string {
  if (typeof value !== 'string') return stringifyJson(value);
  if (!NEEDS_ESCAPE.test(value)) return `"${value}"`;
  return escapeBeyondAscii(quoteJson(value)).replaceAll('/', '\\/').replaceAll('\x7f', '\\u007F');
}

function writeFlat(flat: JsonValue): string {
  if (!isJsonContainer(flat)) return writeOutermost(flat);
  if (!isJsonObject(flat)) return `[${flat.map(writeOutermost).join()}]`;
  let text = '';
  for (const slot in flat) text += `${text && ','}${writeOutermost(nameOf(slot))}:${writeOutermost(flat[slot]!)}`;
  return `{${text}}`;
}

/** NiFi's layout here is not Jackson's: a comma breaks the line unless the last square bracket was an opening one. */
function indent(json: string): string {
  let newLine = '\n';
  let afterOpenBracket = false;
  return json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],:]/g, (token) => {
    if (token === '{') return `{${(newLine += '  ')}`;
    if (token === '}') return `${(newLine = newLine.slice(0, -2))}}`;
    if (token === ',') return afterOpenBracket ? ', ' : `,${newLine}`;
    if (token === ':') return ' : ';
    if (token[0] === '"') return token;
    afterOpenBracket = token === '[';
    return afterOpenBracket ? '[ ' : ' ]';
  });
}
