import { isBlank } from '@headrace/java-compat';
import { batchesOf, excerpt, NO_FORMATS, type LookupService, type Schema, type Value } from '@headrace/records';
import { csvProperties, CsvReader, csvWriteProperties, perDialect, CSV_DIALECTS } from '@headrace/records/csv';
import { Content, didYouMean, property, type Logger, type Settings, type Values } from '@headrace/sdk';
import { tableService } from './keys.ts';
import { watchedFile } from './watched-file.ts';

const { format, separator, quote, escape, comment, trim, charset } = csvProperties;

export const csvTableProperties = {
  file: property.resource(
    'CSV File',
    {},
    {
      description: 'The table. Its first line names the columns.',
      formerly: 'csv-file',
      required: true,
      expressions: 'environment',
    },
  ),
  format: property.oneOf('CSV Format', { ...format.choices, default: 'Default Format' } as Record<string, string>, {
    description: format.description,
    formerly: 'csv-format',
    default: 'default',
  }),
  charset: property.charset(charset.name, {
    description: charset.description,
    default: 'UTF-8',
    expressions: 'environment',
  }),
  keyColumn: property.text('Lookup Key Column', {
    description: 'The name of the column with the keys.',
    formerly: 'lookup-key-column',
    required: true,
    expressions: 'environment',
  }),
  ignoresDuplicates: property.boolean('Ignore Duplicates', {
    description: 'Whether the last row with a key counts. Otherwise a repeated key is an error.',
    formerly: 'ignore-duplicates',
    default: 'true',
  }),
  separator,
  quote,
  escape,
  comment,
  trim,
  quoteMode: property.tuning(csvWriteProperties.quoteMode.name, { description: 'It has no meaning for reading.' }),
};

/** NiFi 1 named the formats as Apache Commons CSV does. */
const FORMER_FORMATS: Readonly<Record<string, keyof typeof CSV_DIALECTS>> = {
  RFC4180: 'rfc-4180',
  InformixUnload: 'informix-unload',
  InformixUnloadCsv: 'informix-unload-csv',
};

export function migrateCsvFormat({ properties }: Settings): void {
  const current = FORMER_FORMATS[String(properties.get(format.name))];
  if (typeof current === 'string') properties.set(format.name, current);
}

export function columnIndex(schema: Schema, name: string): number {
  const index = schema.indexOf(name);
  if (index >= 0) return index;
  const names = schema.fields.map((each) => each.name);
  throw new Error(
    `It has no column "${name}".${didYouMean(name, names) || ` Its header is ${excerpt(names.join())}.`}`,
  );
}

/** `compile` gives what makes a row's answer from its cells, in which an empty one is empty text. */
export function csvTable(
  settings: Values<typeof csvTableProperties>,
  log: Logger,
  compile: (schema: Schema) => (cells: readonly string[]) => Value,
): LookupService {
  const dialect = { ...settings, lineEnd: '\n', nullString: undefined };
  const name = (settings.format === 'default' ? 'rfc-4180' : settings.format) as keyof typeof CSV_DIALECTS;
  const reader = perDialect(
    { ...dialect, format: name },
    {},
    (chosen) => new CsvReader({ dialect: chosen, charset: settings.charset, formats: NO_FORMATS, header: 'names' }),
  )();

  function load(bytes: Buffer): Map<string, Value> {
    const table = new Map<string, Value>();
    const records = reader.open(Content.from(bytes), 'strings');
    if (records.schema.fields.length === 0) return table;
    const keyIndex = columnIndex(records.schema, settings.keyColumn);
    const answerOf = compile(records.schema);
    let count = 0;
    for (const batch of batchesOf(records)) {
      for (const row of batch.rows()) {
        const cells = row.map((cell) => (cell ?? '') as string);
        const key = cells[keyIndex]!;
        // Spreadsheets save cleared rows as separators alone.
        if (cells.every(isBlank)) continue;
        count++;
        if (isBlank(key)) throw new Error(`Row ${count} has no key.`);
        if (!settings.ignoresDuplicates && table.has(key))
          throw new Error(`Row ${count} repeats the key ${excerpt(key)}.`);
        table.set(key, answerOf(cells));
      }
    }
    if (count > table.size)
      log.warn(`${count - table.size} rows of the lookup table repeat a key. The last of each counts.`);
    return table;
  }

  return tableService(watchedFile(settings.file, load));
}
