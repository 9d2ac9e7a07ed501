import { compileRegex, type JavaRegex } from '@headrace/java-compat';
import { CHUNK_SIZE, Content, defineProcessor, property, type FlowFile, type Routes, type Values } from '@headrace/sdk';
import { characterSet, checkSize, readExcerpt, withoutEnding } from './decoding.ts';
import { LINE_CHOICES, LineEditor, type Edit } from './line-editing.ts';
import { QUOTED, RegexReplacement } from './regex-replacement.ts';
import { substituteVariables } from './substitute-variables.ts';

const EVERYTHING = '(?s)(^.*$)';

const properties = {
  strategy: property.oneOf(
    'Replacement Strategy',
    ['Prepend', 'Append', 'Surround', 'Regex Replace', 'Literal Replace', 'Always Replace', 'Substitute Variables'],
    {
      description:
        'How the text changes. Substitute Variables fills in each `${name}` of the content with that attribute.',
      default: 'Regex Replace',
    },
  ),
  search: property.parsed('Search Value', parseSearch, {
    description: 'The regular expression or the literal text to look for. What an expression gives is always literal.',
    default: EVERYTHING,
    formerly: 'Regular Expression',
    expressions: 'flowfile',
    when: { strategy: ['Regex Replace', 'Literal Replace'] },
  }),
  value: property.text('Replacement Value', {
    description:
      "The new text. For Regex Replace, `$1` is a group, as is `${'$1'}` in an expression, and a backslash escapes.",
    default: '$1',
    expressions: 'flowfile',
    when: { strategy: ['Regex Replace', 'Literal Replace', 'Always Replace', 'Prepend', 'Append'] },
  }),
  prefix: property.text('Text to Prepend', {
    description: 'Goes before the text.',
    required: true,
    expressions: 'flowfile',
    when: { strategy: ['Surround'] },
  }),
  suffix: property.text('Text to Append', {
    description: 'Goes after the text.',
    required: true,
    expressions: 'flowfile',
    when: { strategy: ['Surround'] },
  }),
  charset: characterSet,
  maxBufferSize: property.dataSize('Maximum Buffer Size', {
    description: 'A longer line fails, as does larger content that has to be searched as a whole.',
    default: '1 MB',
  }),
  mode: property.oneOf('Evaluation Mode', ['Line-by-Line', 'Entire text'], {
    description: 'Line-by-Line streams, and takes each line with its ending.',
    default: 'Line-by-Line',
  }),
  lines: property.oneOf('Line-by-Line Evaluation Mode', LINE_CHOICES, {
    description: 'Which lines change.',
    default: 'All',
  }),
};

type Settings = Values<typeof properties>;

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ReplaceText',
  summary: 'Changes the content: searches and replaces, adds text around it, or fills in a template.',
  differences: [
    "In Regex Replace, an expression's result is inserted exactly. NiFi strips its backslashes, and a dollar sign in it can turn off the references to groups.",
    'Bytes that are not valid in the character set, and characters that it cannot hold, go to `failure`. NiFi replaces them.',
    'An empty match is never found between the halves of a character such as an emoji, where NiFi would corrupt it.',
  ],
  properties,
  relationships: ['success', 'failure'],

  validate({ strategy, search }, validation) {
    if (strategy === 'Literal Replace' && search.template.source === '')
      validation.error('Literal Replace needs a "Search Value" that is not empty.');
  },

  create(given, context) {
    const settings = replacesEverything(given) ? { ...given, strategy: 'Always Replace' as const } : given;
    const editFor = compileEdit(settings);
    const editor = new LineEditor(settings.lines, settings.charset, settings.maxBufferSize);
    const isWhole = settings.mode === 'Entire text';
    const rewrite = isWhole
      ? compileWhole(settings, editFor)
      : (flowFile: FlowFile) => editor.inMemory(flowFile.content, editFor(flowFile));

    function* stream(flowFile: FlowFile, to: Routes<'success' | 'failure'>): Generator<void, void> {
      try {
        to.success(flowFile.withContent(yield* editor.streamed(flowFile.content, editFor(flowFile), context)));
      } catch (error) {
        fail(flowFile, to, error);
      }
    }

    return (flowFile, to) => {
      if (!isWhole && flowFile.size > CHUNK_SIZE) return stream(flowFile, to);
      try {
        return to.success(flowFile.withContent(rewrite(flowFile)));
      } catch (error) {
        return fail(flowFile, to, error);
      }
    };
  },
});

/** A faulty replacement is a fault of the flow, not of the data, so it rolls back. */
function fail(flowFile: FlowFile, to: Routes<'failure'>, error: unknown): void {
  if (error instanceof SyntaxError) throw error;
  to.failure(flowFile, error);
}

function parseSearch(text: string, { strategy }: Readonly<Record<string, unknown>>): JavaRegex {
  return compileRegex(text, { literal: strategy === 'Literal Replace' });
}

/** NiFi does not run these as regular expressions, so `.*` matches once, and no size limit applies. */
function replacesEverything({ strategy, search, value, mode }: Settings): boolean {
  if (strategy !== 'Regex Replace') return false;
  const { source } = search.template;
  return source === '.*' || (source === EVERYTHING && mode === 'Entire text' && value.template.source === '');
}

/** Gives the edit of one line, or of the whole text for the strategies that search. */
function compileEdit({ strategy, search, value, prefix, suffix }: Settings): (flowFile: FlowFile) => Edit {
  const replacement = new RegexReplacement(value);
  return (flowFile) => {
    if (strategy === 'Substitute Variables') return (text) => substituteVariables(text, flowFile);
    if (strategy === 'Surround') return aroundLine(prefix!(flowFile), suffix!(flowFile));
    if (strategy === 'Regex Replace') {
      const regex = search(flowFile, QUOTED);
      const replacer = replacement.for(flowFile, regex);
      return (text) => regex.replaceAll(text, replacer);
    }
    const added = value(flowFile);
    switch (strategy) {
      case 'Prepend':
        return (line) => added + line;
      case 'Append':
        return aroundLine('', added);
      case 'Always Replace':
        return (line) => added + line.slice(withoutEnding(line).length);
      case 'Literal Replace': {
        const regex = search(flowFile);
        const replacer = (): string => added;
        return (text) => regex.replaceAll(text, replacer);
      }
    }
  };
}

function aroundLine(before: string, after: string): Edit {
  return (line) => {
    const text = withoutEnding(line);
    return before + text + after + line.slice(text.length);
  };
}

function compileWhole(settings: Settings, editFor: (flowFile: FlowFile) => Edit): (flowFile: FlowFile) => Content {
  const { strategy, search, value, prefix, suffix, charset, maxBufferSize } = settings;
  const encoded = (text: string): Content => Content.fromText(text, charset);
  switch (strategy) {
    case 'Always Replace':
      return (flowFile) => encoded(value(flowFile));
    case 'Prepend':
      return (flowFile) => Content.concat([encoded(value(flowFile)), flowFile.content]);
    case 'Append':
      return (flowFile) => Content.concat([flowFile.content, encoded(value(flowFile))]);
    case 'Surround':
      return (flowFile) => Content.concat([encoded(prefix!(flowFile)), flowFile.content, encoded(suffix!(flowFile))]);
    default:
      return (flowFile) => {
        const { content } = flowFile;
        checkSize(content, maxBufferSize);
        const { text, fault } = readExcerpt(content, Infinity, charset);
        const edited = editFor(flowFile)(text);
        if (edited === text && (fault || (strategy === 'Regex Replace' && !search(flowFile, QUOTED).find(text))))
          return content;
        if (fault) throw fault;
        return encoded(edited);
      };
  }
}
