import { batchesOf, field, NO_FORMATS, Schema, types } from '@headrace/records';
import { csvProperties, CsvWriter, csvWriteProperties, perDialect } from '@headrace/records/csv';
import { Content, DataLossError, defineProcessor, describeError, property, type FlowFile } from '@headrace/sdk';
import { readerOfRows, type Row } from '../text/lines.ts';
import { commaSeparated } from './properties.ts';
import { Workbook, type Cell, type Sheet, type SheetRow } from './workbook.ts';

const ERROR = 'org.apache.nifi.processors.poi.ConvertExcelToCSVProcessor.error';
const NAMES = ['sheetname', 'numrows', 'sourcefilename', 'filename', 'mime.type'];

function columnNumbers(text: string): number[] {
  if (!/^[\d\s,]*$/.test(text)) throw new Error('expected column numbers, such as "1,3"');
  return commaSeparated(text).map((number) => Number(number) - 1);
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.poi.ConvertExcelToCSVProcessor',
  summary: 'Converts each sheet of an XLSX workbook to CSV, as NiFi 1 did.',
  details: 'The first row that is read decides which columns there are. Empty rows are left out.',
  differences: [
    'A value outside the columns of the first row fails the FlowFile. NiFi drops it.',
    'If one sheet fails, the whole workbook goes to `failure`.',
  ],
  properties: {
    sheets: property.parsed('Sheets to Extract', commaSeparated, {
      description: 'The names of the sheets, with commas between. All, if unset.',
      formerly: 'extract-sheets',
      expressions: 'flowfile',
    }),
    skippedRows: property.integer('Number of Rows to Skip', {
      description: 'How many rows at the top of each sheet are left out.',
      formerly: 'excel-extract-first-row',
      default: '0',
      min: 0,
      expressions: 'flowfile',
    }),
    skippedColumns: property.parsed('Columns To Skip', columnNumbers, {
      description: 'The numbers of the columns to leave out, from 1.',
      formerly: 'excel-extract-column-to-skip',
      expressions: 'flowfile',
    }),
    formatsValues: property.boolean('Format Cell Values', {
      description: 'Whether numbers and dates are written as Excel shows them, or as it stores them.',
      formerly: 'excel-format-values',
      default: 'false',
    }),
    formatsBooleans: property.boolean('Format Booleans', {
      description: 'Whether booleans are `TRUE` and `FALSE`, or `1` and `0`.',
      formerly: 'excel-format-booleans',
      default: 'true',
    }),
    ...csvProperties,
    ...csvWriteProperties,
    quoteMode: { ...csvWriteProperties.quoteMode, default: 'NONE' },
    header: { ...csvWriteProperties.header, description: 'As in NiFi, the first row is written either way.' },
  },
  relationships: ['success', 'original', 'failure'],
  writes: {
    sheetname: 'The name of the sheet.',
    numrows: 'How many rows were written.',
    sourcefilename: "The workbook's filename.",
    filename: "The workbook's without its extension, `_`, the name of the sheet, and `.csv`.",
    'mime.type': '`text/csv`.',
    [ERROR]: 'Why the workbook failed.',
  },
  create(values, context) {
    const { quoteMode, trailingSeparator, charset } = values;
    const writerFor = perDialect(
      values,
      { quoteMode, trailingSeparator },
      (dialect) => new CsvWriter({ dialect, charset, header: false, formats: NO_FORMATS }),
    );

    function textOf(cell: Cell | undefined, workbook: Workbook): string | null {
      const isFormatted = cell?.kind === 'boolean' ? values.formatsBooleans : values.formatsValues;
      return (cell && (isFormatted ? workbook.formatted(cell) : cell.text)) || null;
    }

    function* sheetToCsv(flowFile: FlowFile, workbook: Workbook, sheet: Sheet): Generator<void, [Content, number]> {
      const skipped = values.skippedColumns?.(flowFile) ?? [];
      const skippedRows = values.skippedRows(flowFile);
      const rest = workbook.rows(sheet);
      let first: SheetRow | void;
      do first = rest.next().value;
      while (first && (first.number <= skippedRows || first.cells.length === 0));
      if (!first) return [Content.empty, 0];
      const start = first.cells.findIndex(Boolean);
      const end = first.cells.length;
      const columns = [...first.cells.keys()].filter((column) => column >= start && !skipped.includes(column));

      function* rowsOf(rows: Iterable<SheetRow>[]): Generator<Row, void> {
        for (const some of rows) {
          for (const { number, cells } of some) {
            if (
              cells.some((cell, column) => cell?.text && (column < start || column >= end) && !skipped.includes(column))
            ) {
              throw new DataLossError(
                `Sheet "${sheet.name}", row ${number} has a value outside the columns of the first row. If that is a title, set Number of Rows to Skip.`,
              );
            }
            const row = columns.map((column) => textOf(cells[column], workbook));
            if (row.some((text) => text !== null)) yield row;
          }
        }
      }

      const schema = new Schema(columns.map((column) => field(String(column), types.string)));
      const writer = writerFor(flowFile).open(schema, context.newContent());
      let count = 0;
      for (const batch of batchesOf(readerOfRows(schema, rowsOf([[first], rest])))) {
        writer.write(batch);
        count += batch.length;
        yield;
      }
      return [writer.finish(), count];
    }

    function* convert(flowFile: FlowFile): Generator<void, FlowFile[]> {
      const workbook = new Workbook(flowFile.content);
      const wanted = values.sheets?.(flowFile) ?? [];
      for (const name of wanted) if (!workbook.sheet(name)) context.log.warn(`The workbook has no sheet "${name}".`);
      const source = flowFile.attribute('filename') ?? 'UNKNOWN';
      const results: FlowFile[] = [];
      for (const sheet of wanted.length > 0 ? wanted.flatMap((name) => workbook.sheet(name) ?? []) : workbook.sheets) {
        const [content, count] = yield* sheetToCsv(flowFile, workbook, sheet);
        const filename = `${source.replace(/\.[^.]+$/, '')}_${sheet.name}.csv`;
        results.push(flowFile.child(content, NAMES, [sheet.name, count, source, filename, 'text/csv']));
      }
      return results;
    }

    return function* (flowFile, to) {
      try {
        for (const result of yield* convert(flowFile)) to.success(result);
        to.original(flowFile);
      } catch (error) {
        to.failure(flowFile.withAttributes({ [ERROR]: describeError(error) }), error);
      }
    };
  },
});
