import { statSync } from 'node:fs';
import { isBlank, type JavaRegex } from '@headrace/java-compat';
import { decodeText, defineProcessor, describeError, property, type Resource } from '@headrace/sdk';

const RELOAD_CHECK_INTERVAL = 1000;

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ScanAttribute',
  summary: 'Routes each FlowFile by whether its attribute values are in a dictionary file.',
  properties: {
    dictionary: property.resource(
      'Dictionary File',
      {},
      {
        description: 'A UTF-8 file with one term a line. It is read again when it changes.',
        required: true,
        expressions: 'environment',
      },
    ),
    pattern: property.regex('Attribute Pattern', {
      description: 'Checks each attribute whose whole name matches.',
      default: '.*',
    }),
    criteria: property.oneOf('Match Criteria', ['At Least 1 Must Match', 'All Must Match'], {
      description: 'How many of those attributes must be in the dictionary.',
      default: 'At Least 1 Must Match',
    }),
    filter: property.regex('Dictionary Filter Pattern', {
      description: 'Uses only the lines that match. If it has a group, that group is the term.',
    }),
  },
  relationships: ['matched', 'unmatched'],

  validate({ filter }, validation) {
    if (filter && filter.groupCount > 1) {
      validation.error('"Dictionary Filter Pattern" may have one group at most. Write the others as (?:…).');
    }
  },

  create({ dictionary, pattern, criteria, filter }, { log }) {
    const file = dictionary.asResource();
    let version = statSync(file.location).mtimeMs;
    let terms = readTerms(file, filter);
    let checkedAt = performance.now();

    function reloadIfChanged(): void {
      if (performance.now() - checkedAt < RELOAD_CHECK_INTERVAL) return;
      checkedAt = performance.now();
      try {
        const { mtimeMs } = statSync(file.location);
        if (mtimeMs !== version) [terms, version] = [readTerms(file, filter), mtimeMs];
      } catch (error) {
        log.error(`The dictionary cannot be read again, so its last terms stay in use: ${describeError(error)}`);
      }
    }

    return {
      batch(flowFiles, to) {
        reloadIfChanged();
        for (const flowFile of flowFiles) {
          const names = flowFile.attributeNames().filter((name) => pattern.matches(name));
          const isTerm = (name: string): boolean => terms.has(flowFile.attribute(name));
          const matches = criteria === 'All Must Match' ? names.every(isTerm) : names.some(isTerm);
          (matches ? to.matched : to.unmatched)(flowFile);
        }
      },
    };
  },
});

function readTerms(file: Resource, filter: JavaRegex | undefined): Set<string | undefined> {
  const text = decodeText(file.readSync());
  const lines = text.split(/[\r\n]+/).filter((line) => !isBlank(line));
  return new Set(filter ? lines.map((line) => filter.matchWhole(line)?.[filter.groupCount]) : lines);
}
