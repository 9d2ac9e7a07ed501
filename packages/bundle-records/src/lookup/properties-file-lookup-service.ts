import { LookupService, StringLookupService } from '@headrace/records';
import { decodeText, defineService, property, UnsupportedError } from '@headrace/sdk';
import { parseLines } from 'dot-properties';
import { tableService } from './keys.ts';
import { RELOADING, watchedFile } from './watched-file.ts';

function load(bytes: Buffer): Map<string, string> {
  const entries = new Map<string, string[]>();
  for (const line of parseLines(decodeText(bytes, 'latin1'))) {
    if (!Array.isArray(line)) continue;
    const [key, value] = line as [string, string];
    if (/^include(?:optional)?$/i.test(key))
      throw new UnsupportedError(`"${key}" is not followed. Join the files into one.`);
    entries.set(key, [...(entries.get(key) ?? []), value.trim()]);
  }
  return new Map(
    Array.from(entries, ([key, values]) => [key, values.length > 1 ? `[${values.join(', ')}]` : values[0]!]),
  );
}

export default defineService({
  type: 'org.apache.nifi.lookup.PropertiesFileLookupService',
  summary: 'Looks keys up in a Java properties file.',
  details: `${RELOADING} A repeated key gives all its values, as \`[a, b]\`.`,
  differences: [
    'The file may be UTF-8 or UTF-16. NiFi reads every file as ISO-8859-1.',
    'A file that includes another is refused.',
  ],
  provides: [StringLookupService, LookupService],
  properties: {
    file: property.resource(
      'Configuration File',
      {},
      {
        description: 'The properties file.',
        formerly: 'configuration-file',
        required: true,
        expressions: 'environment',
      },
    ),
  },
  create: ({ file }) => tableService(watchedFile(file, load)),
});
