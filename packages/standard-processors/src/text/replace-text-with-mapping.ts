import { javaTrim, type JavaRegex, type RegexMatch } from '@headrace/java-compat';
import { Content, defineProcessor, property } from '@headrace/sdk';
import { characterSet, checkSize } from './decoding.ts';
import { escapeUnknownGroups, QUOTED } from './regex-replacement.ts';
import { entryLines, reloadedFile } from './reloaded-file.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ReplaceTextWithMapping',
  summary: 'Replaces each match of a regular expression with the value that a mapping file gives for it.',
  differences: [
    'Matched text that is not replaced keeps its backslashes. NiFi strips them.',
    'Bytes that are not valid in the character set, and characters that it cannot hold, go to `failure`. NiFi replaces them.',
  ],
  properties: {
    search: property.regex('Regular Expression', {
      description: 'Finds the keys. What an expression gives is literal text.',
      default: '\\S+',
      expressions: 'flowfile',
    }),
    group: property.integer('Matching Group', {
      description: 'The group that is looked up and replaced.',
      default: '0',
      min: 0,
      expressions: 'environment',
    }),
    file: property.resource(
      'Mapping File',
      {},
      {
        description: 'UTF-8 lines of a key, a space or tab, and a value, which may refer to groups as `$1`.',
        required: true,
      },
    ),
    refreshInterval: property.duration('Mapping File Refresh Interval', {
      description: 'How often to look for a change to the file.',
      default: '60s',
    }),
    charset: characterSet,
    maxBufferSize: property.dataSize('Maximum Buffer Size', { description: 'Larger content fails.', default: '1 MB' }),
  },
  relationships: ['success', 'failure'],

  validate({ search, group }, validation) {
    if (search.isConstant && group > search().groupCount)
      validation.error(`"Matching Group" is ${group}, but "Regular Expression" has no such group.`);
  },

  create({ search, group, file, refreshInterval, charset, maxBufferSize }, { log }) {
    const currentMapping = reloadedFile(file.asResource(), refreshInterval, log, parseMapping);

    function mapText(text: string, regex: JavaRegex): string {
      const mapping = currentMapping();
      return regex.replaceAll(text, (match) => {
        const key = match[group];
        const value = key === undefined ? undefined : mapping.get(key);
        if (value === undefined) return match[0];
        const start = regex.groupStart(text, match, group) - match.index;
        return (
          match[0].slice(0, Math.max(start, 0)) + expand(value, regex, match) + match[0].slice(start + key!.length)
        );
      });
    }

    return (flowFile, to) => {
      try {
        checkSize(flowFile.content, maxBufferSize);
        const text = mapText(flowFile.content.text(charset), search(flowFile, QUOTED));
        to.success(flowFile.withContent(Content.fromText(text, charset)));
      } catch (error) {
        to.failure(flowFile, error);
      }
    };
  },
});

function parseMapping(bytes: Buffer): Map<string, string> {
  const entries = entryLines(bytes).flatMap((line) => {
    const [, key, value] = /([^ \t]+)(.*)/s.exec(line) ?? [];
    return key === undefined ? [] : [[javaTrim(key), javaTrim(value!)] as const];
  });
  return new Map(entries);
}

function expand(value: string, regex: JavaRegex, match: RegexMatch): string {
  if (!/[\\$]/.test(value)) return value;
  return regex.replacer(escapeUnknownGroups(value, regex).replace(/(?<!\\)\$(?!\d)/g, '\\$&'))(match);
}
