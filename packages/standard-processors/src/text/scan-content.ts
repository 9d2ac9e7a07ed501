import { defineProcessor, property } from '@headrace/sdk';
import { entryLines, reloadedFile } from './reloaded-file.ts';
import { TermSearch } from './term-search.ts';

const RELOAD_INTERVAL = 60_000;

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ScanContent',
  summary: 'Routes each FlowFile by whether its content holds any term of a dictionary file.',
  differences: [
    'Empty lines and a byte order mark in a text dictionary are skipped. NiFi ignores every term after the first empty line.',
  ],
  properties: {
    dictionary: property.resource(
      'Dictionary File',
      {},
      { description: 'The terms. A change is noticed within a minute.', required: true },
    ),
    encoding: property.oneOf('Dictionary Encoding', ['text', 'binary'], {
      description:
        'With `text`, each line of UTF-8 is a term. With `binary`, each term follows its length as four big-endian bytes.',
      default: 'text',
    }),
  },
  relationships: ['matched', 'unmatched'],
  writes: { 'matching.term': 'The term that was found first.' },

  create({ dictionary, encoding }, { log }) {
    const search = reloadedFile(dictionary.asResource(), RELOAD_INTERVAL, log, (bytes) => {
      return new TermSearch(
        encoding === 'text' ? entryLines(bytes).map((line) => Buffer.from(line)) : binaryTerms(bytes),
      );
    });
    return function* (flowFile, to) {
      const term = yield* search().find(flowFile.content.chunks());
      if (term) to.matched(flowFile.withAttributes({ 'matching.term': term.toString() }));
      else to.unmatched(flowFile);
    };
  },
});

function* binaryTerms(bytes: Buffer): Generator<Buffer, void> {
  for (let start = 0, end; start < bytes.length; start = end) {
    end = start + 4 > bytes.length ? Infinity : start + 4 + bytes.readUInt32BE(start);
    if (end > bytes.length)
      throw new Error(
        `The dictionary ends within the term at byte ${start}. If it is text, set "Dictionary Encoding" to text.`,
      );
    yield bytes.subarray(start + 4, end);
  }
}
