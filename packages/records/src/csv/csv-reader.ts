import { javaTrim, type Charset } from '@headrace/java-compat';
import { DataLossError, type Content } from '@headrace/sdk';
import { Column } from '../batch/column.ts';
import { packedMap } from '../batch/packed-map.ts';
import { RecordBatch } from '../batch/record-batch.ts';
import { excerpt, MalformedRecordError } from '../errors.ts';
import * as Check from '../scanning/check.ts';
import { asUtf8 } from '../scanning/input-window.ts';
import { checkFor } from '../scanning/numbers.ts';
import type { ScannedRows } from '../scanning/scanner.ts';
import { countRows, inferringReader, schemaWidened } from '../scanning/survey.ts';
import { TypeInference } from '../schema/inference.ts';
import { field, perSchema, Schema } from '../schema/schema.ts';
import { TextCache } from '../schema/text-cache.ts';
import { sameType, typeKey, types, type DataType } from '../schema/types.ts';
import type { ReadOptions, RecordReader } from '../services/records.ts';
import { canCoerce, coerce } from '../values/coerce.ts';
import { NO_FORMATS, type TimeFormats } from '../values/moment.ts';
import type { Extras, Value } from '../values/value.ts';
import { CellParser, withoutQuotes } from './cell-parser.ts';
import { CsvScanner, type CsvColumns } from './csv-scanner.ts';
import type { CsvDialect } from './dialect.ts';

export interface CsvReaderSettings {
  readonly dialect: CsvDialect;
  readonly charset: Charset;
  readonly formats: TimeFormats;
  /** With a declared schema: whether there is a header, and whether its names count. */
  readonly header: 'none' | 'names' | 'ignored';
  /** Removes a pair of quotation marks that is left around a value. */
  readonly trimsQuotes?: boolean;
  readonly refusesDuplicateNames?: boolean;
}

const SEPARATORS = { ',': 'commas', ';': 'semicolons', '\t': 'tabs', '|': 'bars' };

const headerSchemas = new TextCache<Schema>();
const namesOf = perSchema((schema) => schema.fields.map(({ name }) => name));

/** Reads CSV of one dialect. */
export class CsvReader {
  private readonly settings: CsvReaderSettings;
  private readonly parser: CellParser;
  private readonly layouts = perSchema(() => new TextCache<Layout>());

  constructor(settings: CsvReaderSettings) {
    this.settings = settings;
    this.parser = new CellParser(settings.dialect);
  }

  /** `infer` takes the names from the header and the types from the values; `strings` makes every field text. */
  open(input: Content, schema: Schema | 'infer' | 'strings', options?: ReadOptions): RecordReader {
    const content = asUtf8(input, this.settings.charset, options?.newContent);
    const scanner = this.scanner(content, options?.transient === true, options?.lenient);
    const header = typeof schema === 'string' ? 'names' : this.settings.header;
    const first = header === 'none' ? [] : scanner.header();
    if (first.length <= 2 && first[0]?.startsWith('sep=')) this.refuseSeparatorLine(first);
    const names = header === 'names' ? this.checked(first) : namesOf(schema as Schema);
    if (typeof schema === 'string' && this.otherSeparator(names)) {
      throw new DataLossError(`The header ${excerpt(names[0]!)} would be read as a single column.${this.hint(names)}`);
    }
    if (schema === 'infer') return this.inferring(content, scanner, names, options);
    const declared = schema === 'strings' ? schemaOf(names, () => types.string) : schema;
    const layout = this.layout(declared, names);
    if (names.length > 0 && layout.indexes.every((index) => index < 0)) {
      const problem = `The header ${excerpt(names.join(this.settings.dialect.separator))} has none of the schema's fields.`;
      throw new DataLossError(problem + (this.hint(names) || ' Set Ignore CSV Header Column Names to go by position.'));
    }
    const lenient = options?.lenient === true;
    scanner.columns = this.columns(names, layout.checks, true, (column, text) =>
      this.decode(text, layout.types[column]!, lenient),
    );
    return { schema: declared, read: batches(scanner, layout, lenient) };
  }

  private inferring(
    content: Content,
    scanner: CsvScanner,
    names: readonly string[],
    options?: ReadOptions,
  ): RecordReader {
    const { trimsQuotes } = this.settings;
    const inferences = names.map(() => new TypeInference());
    const checks = new Uint8Array(names.length);
    const observe = (column: number, text: string): DataType => {
      const inference = inferences[column]!;
      inference.addText(javaTrim(trimsQuotes ? withoutQuotes(text) : text), NO_FORMATS);
      const { type } = inference;
      const check = type ? checkFor(type) : Check.none;
      checks[column] = check === Check.text && !inference.isSettled ? Check.textUnlikeOthers : check;
      return type ?? types.string;
    };
    return inferringReader(content, options, {
      schema: () => schemaOf(names, (column) => inferences[column]!.type ?? types.string),
      survey: (all) => {
        const surveyor = this.scanner(content, true, options?.lenient);
        surveyor.header();
        surveyor.columns = this.columns(names, checks, false, (column, text) => (observe(column, text), null));
        return countRows(surveyor, names.length, all);
      },
      reader: (schema, watch) => {
        const layout = this.layout(schema, names);
        scanner.columns = this.columns(names, watch ? checks : layout.checks, false, (column, text) => {
          const type = layout.types[column]!;
          if (watch && !sameType(observe(column, text), type)) throw schemaWidened();
          return this.decode(text, type, false);
        });
        return batches(scanner, layout, false);
      },
    });
  }

  private scanner(content: Content, transient: boolean, lenient = false): CsvScanner {
    const scanner = new CsvScanner(content, this.parser, transient, !this.settings.trimsQuotes);
    if (lenient) scanner.surplus = new Map();
    return scanner;
  }

  private columns(
    names: readonly string[],
    checks: Uint8Array,
    allowsShortRows: boolean,
    decode: CsvColumns['decode'],
  ): CsvColumns {
    return { names, checks, allowsShortRows, decode, hint: () => this.hint(names) };
  }

  private layout(schema: Schema, names: readonly string[]): Layout {
    return this.layouts(schema).get(names.join('\0'), () => layoutOf(schema, names));
  }

  private decode(cell: string, type: DataType, lenient: boolean): Value {
    const { formats, trimsQuotes } = this.settings;
    const text = trimsQuotes ? withoutQuotes(cell) : cell;
    if (type.kind === 'string') return text || null;
    if (lenient) return canCoerce(text, type, formats) ? coerce(text, type, formats) : text;
    return coerce(type.kind === 'choice' || type.kind === 'bytes' ? text : withoutQuotes(text), type, formats);
  }

  /** Excel takes a first line such as `sep=;` for the separator. As a header it would misname every column. */
  private refuseSeparatorLine(cells: readonly string[]): void {
    const mark = /^sep=(.)$/.exec(cells.join(this.settings.dialect.separator))?.[1];
    if (mark === undefined) return;
    throw new DataLossError(
      `The first line is Excel's note of the separator, not a header. Remove it, and set Value Separator to ${JSON.stringify(mark)}.`,
    );
  }

  /** The names of the header, without the nameless ones at its end that spreadsheets leave. */
  private checked(header: readonly string[]): readonly string[] {
    const names = header.slice(0, header.findLastIndex((name) => name !== '') + 1);
    if (names.length < header.length) names.push('');
    if (new Set(names).size === names.length) return names;
    const repeated = names.find((name, index) => names.indexOf(name) !== index)!;
    const problem = `The header has two columns named ${excerpt(repeated)}. Rename one, or give a schema and set Ignore CSV Header Column Names.`;
    throw this.settings.refusesDuplicateNames ? new MalformedRecordError(problem) : new DataLossError(problem);
  }

  /** The usual separator, and its name, that a header of one column holds in place of ours. */
  private otherSeparator([only, second]: readonly string[]): [string, string] | undefined {
    if (only === undefined || second !== undefined || only.includes(this.settings.dialect.separator)) return undefined;
    return Object.entries(SEPARATORS).find(([mark]) => only.includes(mark));
  }

  private hint(names: readonly string[]): string {
    const [only, second] = names;
    if (only === undefined || second) return '';
    const other = this.otherSeparator(names);
    if (other) return ` The header is separated by ${other[1]}, so set Value Separator to ${JSON.stringify(other[0])}.`;
    return ` The first line, ${excerpt(only)}, is a single column. If it is a title above the header, remove it or set Comment Marker.`;
  }
}

/** How the columns of a file map to the fields of a schema. */
interface Layout {
  readonly schema: Schema;
  readonly names: readonly string[];
  /** By column. */
  readonly types: readonly DataType[];
  readonly checks: Uint8Array;
  /** By field: its column, or -1. */
  readonly indexes: readonly number[];
  readonly extras: readonly number[];
}

function layoutOf(schema: Schema, names: readonly string[]): Layout {
  const indexes = schema.fields.map(({ name, aliases }) =>
    names.indexOf([name, ...aliases].find((each) => names.includes(each)) ?? name),
  );
  const columnTypes = names.map((_, column) => schema.fields[indexes.indexOf(column)]?.type ?? types.string);
  const extras = names.flatMap((_, column) => (indexes.includes(column) ? [] : column));
  const checks = Uint8Array.from(columnTypes, (type) => (type.kind === 'decimal' ? Check.decimal : checkFor(type)));
  return { schema, names, types: columnTypes, checks, indexes, extras };
}

function schemaOf(names: readonly string[], typeOf: (column: number) => DataType): Schema {
  let key = '';
  for (const [column, name] of names.entries()) key += `${name}\0${typeKey(typeOf(column))}\0`;
  return headerSchemas.get(key, () => new Schema(names.map((name, column) => field(name, typeOf(column)))));
}

function batches(scanner: CsvScanner, layout: Layout, lenient: boolean): () => RecordBatch | undefined {
  const { schema, names, indexes, extras } = layout;
  let count = 0;
  return () => {
    const rows = scanner.next(names.length);
    if (rows === undefined) return undefined;
    const columns = packedMap(schema.fields, ({ type }, index) => {
      if (indexes[index]! < 0) return Column.repeat(type, undefined, rows.length);
      const column = rows.column(indexes[index]!, type);
      return lenient ? column.map(types.any, (value) => value) : column;
    });
    const batch = new RecordBatch(
      schema,
      columns,
      rows.length,
      extras.length > 0 || scanner.surplus?.size ? { extras: extrasOf(rows, layout, scanner.surplus) } : undefined,
    );
    if (!lenient) requireValues(batch, count);
    count += rows.length;
    return batch.withDefaults();
  };
}

function extrasOf(
  rows: ScannedRows,
  { names, extras }: Layout,
  surplus: CsvScanner['surplus'],
): (row: number) => Extras | undefined {
  const columns = extras.map((column) => [names[column]!, rows.column(column, types.string)] as const);
  return (row) => {
    const found = new Map(columns.map(([name, column]) => [name, column.get(row)]));
    for (const [index, value] of surplus?.get(row)?.entries() ?? [])
      found.set(`unknown_field_index_${names.length + index}`, value);
    return found.size > 0 ? found : undefined;
  };
}

function requireValues({ schema, columns }: RecordBatch, offset: number): void {
  for (const [index, { name, nullable, defaultValue }] of schema.fields.entries()) {
    const row = nullable || defaultValue !== null ? -1 : columns[index]!.firstNull();
    if (row >= 0)
      throw new MalformedRecordError(
        `Record ${offset + row + 1} has no value for "${name}", which the schema does not allow to be null.`,
      );
  }
}
