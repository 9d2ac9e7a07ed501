import {
  coerce,
  failedAt,
  field,
  MalformedRecordError,
  optionsOf,
  Schema,
  temporalTypeOf,
  TypeInference,
  types,
  type DataType,
  type RecordReader,
  type TimeFormats,
  type Value,
} from '@headrace/records';
import { DataLossError } from '@headrace/sdk';
import { readerOfRows, type Row } from '../text/lines.ts';
import type { Cell, Sheet, SheetRow, Workbook } from './workbook.ts';

export interface SheetSettings {
  readonly sheets: readonly Sheet[];
  readonly startingRow: number;
  readonly hasHeader: boolean;
  readonly formats: TimeFormats;
}

export function readSheets(workbook: Workbook, declared: Schema | undefined, settings: SheetSettings): RecordReader {
  const { sheets, startingRow, hasHeader, formats } = settings;

  function* rows(from: number): Generator<readonly [SheetRow, Sheet], void> {
    for (const sheet of sheets) for (const row of workbook.rows(sheet)) if (row.number >= from) yield [row, sheet];
  }

  const [header] = hasHeader ? (rows(startingRow).next().value ?? []) : [];
  // Where the starting row of the first sheet is empty, the header is further down.
  const data = function* (): ReturnType<typeof rows> {
    const all = rows(startingRow + Number(hasHeader));
    if (header && header.number > startingRow) all.next();
    yield* all;
  };

  function inferred(): Schema {
    if (hasHeader && !header?.cells.length) throw new MalformedRecordError(`Row ${startingRow} has no column names.`);
    const columns = Array.from(header?.cells ?? [], () => new TypeInference());
    for (const [{ cells }] of data()) {
      while (!hasHeader && columns.length < cells.length) columns.push(new TypeInference());
      columns.forEach((column, index) => infer(column, cells[index], workbook, formats));
    }
    const names = uniqueNames(
      columns.map((_, index) => (header?.cells[index] && workbook.formatted(header.cells[index])) || `column_${index}`),
    );
    return new Schema(columns.map(({ type = types.string }, index) => field(names[index]!, type)));
  }

  const schema = declared ?? inferred();
  const { fields } = schema;

  function* converted(): Generator<Row, void> {
    for (const [{ number, cells }, sheet] of data()) {
      let index = fields.length;
      try {
        if (cells.slice(index).some((cell) => cell?.text))
          throw new DataLossError(`It has a value beyond the ${index} columns of the schema.`);
        yield fields.map(({ type }, each) =>
          (index = each) < cells.length ? valueOf(cells[each], type, workbook, formats) : undefined,
        );
      } catch (cause) {
        throw failedAt(
          `Sheet "${sheet.name}", row ${number}${fields[index] ? `, field "${fields[index]!.name}"` : ''}`,
          cause,
        );
      }
    }
  }

  return readerOfRows(schema, converted());
}

function uniqueNames(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let unique = name;
    for (let count = 1; taken.has(unique); count++) unique = `${name}_${count}`;
    taken.add(unique);
    return unique;
  });
}

function momentKind({ text }: Cell): 'date' | 'time' | 'timestamp' {
  return Number.isInteger(Number(text)) ? 'date' : Number(text) < 1 ? 'time' : 'timestamp';
}

function infer(column: TypeInference, cell: Cell | undefined, workbook: Workbook, formats: TimeFormats): void {
  if (cell === undefined || cell.kind === 'blank') return;
  if (cell.kind === 'boolean') column.add(types.boolean);
  else if (cell.kind !== 'number') column.add(temporalTypeOf(cell.text, formats) ?? types.string);
  else if (workbook.moment(cell)) column.add(types[momentKind(cell)]);
  else column.add(Number.isSafeInteger(Number(cell.text)) && !cell.isFormula ? types.long : types.double);
}

function valueOf(cell: Cell | undefined, type: DataType, workbook: Workbook, formats: TimeFormats): Value {
  if (cell === undefined) return null;
  const options = optionsOf(type);
  const offers = (kind: string): boolean => options.some((option) => option.kind === kind);
  if (cell.kind === 'blank') return type.kind === 'string' ? '' : null;
  if (cell.kind === 'boolean') return coerce(cell.text === '1', type, formats);
  if (cell.kind !== 'number') {
    return offers('string') && !temporalTypeOf(cell.text, formats) ? cell.text : coerce(cell.text, type, formats);
  }
  const moment = workbook.moment(cell);
  if (moment === undefined) return coerce(Number(cell.text), type, formats, types.double);
  return type.kind === 'string' ? moment.format(formats.timestamp) : coerce(moment.as(momentKind(cell)), type, formats);
}
