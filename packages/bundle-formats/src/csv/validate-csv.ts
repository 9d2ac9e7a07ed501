import { utf8 } from '@headrace/java-compat';
import { runTask, type Task } from '@headrace/records';
import {
  Content,
  defineProcessor,
  describeError,
  property,
  type ContentWriter,
  type FlowFile,
  type Routes,
} from '@headrace/sdk';
import { linesOf } from '../text/lines.ts';
import { anyCell, parseRules, type CellCheck } from './cell-rules.ts';
import { csvRows, type CsvRow } from './rows.ts';

const WHOLE = 'FlowFile validation';
const ERROR = 'validation.error.message';
const ROWS_PER_YIELD = 20_000;
const FLUSH_LENGTH = 16 * 1024;

const unescape = (text: string): string => text.replace(/\\[nrt]/g, (escape) => JSON.parse(`"${escape}"`) as string);

function character(text: string): string {
  if (unescape(text).length !== 1) throw new Error('expected one character');
  return unescape(text);
}

function problemOf({ line, cells }: CsvRow, checks: readonly CellCheck[], listsAll: boolean): string | undefined {
  if (cells === undefined) return `Line ${line}: A quote is not closed.`;
  if (cells.length !== checks.length)
    return `Line ${line}: Expected ${checks.length} columns, but found ${cells.length}.`;
  let problems: string | undefined;
  for (let column = 0; column < cells.length && (listsAll || !problems); column++) {
    const problem = checks[column]!(cells[column]!);
    if (problem) problems = `${problems ? `${problems};` : `Line ${line},`} column ${column + 1}: ${problem}`;
  }
  return problems && `${problems}.`;
}

/** The rows that go one way. They are encoded many at a time, which is faster. */
class Rows {
  count = 0;
  private readonly out: ContentWriter;
  private readonly lineEnd: string;
  private pending = '';

  constructor(out: ContentWriter, lineEnd: string) {
    this.out = out;
    this.lineEnd = lineEnd;
  }

  addHeader(text: string): void {
    this.pending = text;
  }

  add(text: string): void {
    this.pending += this.pending !== '' || this.out.size > 0 ? this.lineEnd + text : text;
    this.count++;
    if (this.pending.length < FLUSH_LENGTH) return;
    this.out.writeText(this.pending);
    this.pending = '';
  }

  finish(): Content {
    this.out.writeText(this.pending);
    return this.out.finish();
  }
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ValidateCsv',
  summary: 'Checks CSV against a rule for each column.',
  details:
    'The rules are ParseBigDecimal, ParseBool, ParseChar, ParseDate, ParseDouble, ParseInt, ParseLong, Optional, DMinMax, Equals, ForbidSubStr, LMinMax, NotNull, Null, RequireHashCode, RequireSubStr, Strlen, StrMinMax, StrNotNullOrEmpty, StrRegEx, Unique, UniqueHashCode and IsIncludedIn. As in NiFi, the counts are one more than the number of rows when all rows go the same way.',
  differences: ['Line by line, content that is not UTF-8 is invalid as a whole. NiFi replaces its bytes.'],
  properties: {
    rules: property.parsed('Schema', parseRules, {
      description:
        'A rule for each column, such as `ParseInt(), Optional(ParseBool())`. If unset, rows need only be as wide as the header.',
      formerly: 'validate-csv-schema',
      expressions: 'flowfile',
    }),
    header: property.boolean('Header', {
      description: 'Whether the first row is a header.',
      formerly: 'validate-csv-header',
      default: 'true',
    }),
    separator: property.parsed('Delimiter Character', character, {
      description: 'The character between cells.',
      formerly: ['validate-csv-delimiter', 'Delimiter character'],
      default: ',',
      expressions: 'flowfile',
    }),
    quote: property.parsed('Quote Character', character, {
      description: 'The character around cells that hold a delimiter.',
      formerly: ['validate-csv-quote', 'Quote character'],
      default: '"',
      expressions: 'flowfile',
    }),
    mostLines: property.integer('Max Lines Per Row', {
      description: 'How many lines a row with quotes may span; 0 for any number.',
      default: '0',
      min: 0,
    }),
    lineEnd: property.parsed('End of Line Symbols', unescape, {
      description: 'What is written between rows. Any line end is read.',
      formerly: ['validate-csv-eol', 'End of line symbols'],
      default: '\\n',
      expressions: 'flowfile',
    }),
    strategy: property.oneOf('Validation Strategy', ['Line by line validation', WHOLE], {
      description: 'Whether valid and invalid rows part ways, or the FlowFile stays whole.',
      formerly: ['validate-csv-strategy', 'Validation strategy'],
      default: WHOLE,
    }),
    attribute: property.text('CSV Source Attribute', {
      description: 'The attribute that holds the CSV, in place of the content.',
      expressions: 'environment',
      when: { strategy: [WHOLE] },
    }),
    listsAll: property.boolean('Include Violations', {
      description: 'Whether the message lists every fault of the first invalid row.',
      formerly: ['validate-csv-violations', 'Include all violations'],
      default: 'false',
    }),
  },
  relationships: ['valid', 'invalid'],
  writes: {
    [ERROR]: 'What is wrong with the first invalid row.',
    'count.valid.lines': 'Line by line: the number of valid rows.',
    'count.invalid.lines': 'Line by line: the number of invalid rows.',
    'count.total.lines': 'Line by line: the number of rows.',
  },
  validate({ rules, header }, validation) {
    if (!rules && !header) validation.error('Without a Header, a Schema is needed.');
  },
  create(values, context) {
    const { header, attribute, mostLines, listsAll } = values;

    /** Returns the first problem. Without places for the rows, it stops there. */
    function* check(flowFile: FlowFile, valid?: Rows, invalid?: Rows): Task<string | undefined> {
      const content = attribute === undefined ? flowFile.content : Content.from(flowFile.attribute(attribute) ?? '');
      const rows = csvRows(
        linesOf(content, utf8, !valid),
        values.separator(flowFile),
        values.quote(flowFile),
        mostLines,
      );
      const names = header ? rows.next().value : undefined;
      const rules = values.rules?.(flowFile) ?? names?.cells?.map(() => anyCell);
      if (rules === undefined || (names && !names.cells)) throw new Error('There is no header that can be read.');
      for (const each of names ? [valid, invalid] : []) each?.addHeader(names!.text);
      const checks = rules.map((rule) => rule());
      let first: string | undefined;
      let count = 0;
      for (const row of rows) {
        const problem = problemOf(row, checks, listsAll && !first);
        if (problem && !invalid) return problem;
        (problem ? invalid : valid)?.add(row.text);
        first ??= problem;
        if (++count % ROWS_PER_YIELD === 0) yield;
      }
      return first;
    }

    function* route(flowFile: FlowFile, to: Routes<'valid' | 'invalid'>): Task {
      try {
        const newRows = (): Rows => new Rows(context.newContent(), values.lineEnd(flowFile));
        const [valid, invalid] = values.strategy === WHOLE ? [] : [newRows(), newRows()];
        const problem = yield* check(flowFile, valid, invalid);
        if (!valid || !invalid)
          return problem ? to.invalid(flowFile.withAttributes({ [ERROR]: problem })) : to.valid(flowFile);
        const extra = Number(valid.count === 0 || invalid.count === 0);
        const parent = flowFile.withAttributes({ 'count.total.lines': valid.count + invalid.count + extra });
        if (valid.count > 0 || !problem)
          to.valid(parent.child(valid.finish(), ['count.valid.lines'], [valid.count + extra]));
        if (problem)
          to.invalid(parent.child(invalid.finish(), ['count.invalid.lines', ERROR], [invalid.count + extra, problem]));
      } catch (error) {
        to.invalid(flowFile.withAttributes({ [ERROR]: describeError(error) }), error);
      }
    }

    return (flowFile, to) => runTask(route(flowFile, to));
  },
});
