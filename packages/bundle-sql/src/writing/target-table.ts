import type { JavaRegex } from '@headrace/java-compat';
import { didYouMean, property, type FlowFile, type Logger, type PerFlowFile } from '@headrace/sdk';
import type { Table, TableColumn } from '../dialects/dialect.ts';
import type { Session } from '../pools/session.ts';
import { tableName, type TableName } from '../sql/names.ts';

const REMOVED = {
  REMOVE_UNDERSCORE: /_/g,
  REMOVE_SPACE: / /g,
  REMOVE_UNDERSCORE_AND_SPACE: /[_ ]/g,
  REMOVE_ALL_SPECIAL_CHAR: /[^a-zA-Z0-9]/g,
};

/** Each component had its own prefix on these names. */
const former = (suffix: string, ...others: string[]): string[] => [
  ...['put-db-record-', 'db-record-sink-', 'updatedatabasetable-'].map((prefix) => prefix + suffix),
  ...others,
];

export const targetProperties = {
  catalog: property.text('Catalog Name', {
    formerly: former('catalog-name'),
    expressions: 'flowfile',
    description: "The table's database, if it is not that of the URL.",
  }),
  schema: property.text('Schema Name', {
    formerly: former('schema-name'),
    expressions: 'flowfile',
    description: "The table's schema, if it is not the default one.",
  }),
  table: property.text('Table Name', {
    required: true,
    formerly: former('table-name'),
    expressions: 'flowfile',
    description: 'The table.',
  }),
  quotesTable: property.boolean('Quote Table Identifiers', {
    default: 'false',
    formerly: former('quoted-table-identifiers', 'jts-quoted-table-identifiers'),
    description: 'Takes the names above letter for letter, not as the database reads a name without quotes.',
  }),
  quotesColumns: property.boolean('Quote Column Identifiers', {
    default: 'false',
    formerly: former('quoted-identifiers', 'jts-quoted-identifiers', 'updatedatabasetable-quoted-column-identifiers'),
    description: 'The same for new columns, and for SQL that leaves as text. Names that need quotes always get them.',
  }),
  translates: property.boolean('Translate Field Names', {
    default: 'true',
    formerly: former('translate-field-names'),
    description: 'Matches fields to columns regardless of case and underscores.',
  }),
};

export const translationProperties = {
  translation: property.oneOf(
    'Column Name Translation Strategy',
    {
      REMOVE_UNDERSCORE: 'Remove Underscore',
      REMOVE_SPACE: 'Remove Space',
      REMOVE_UNDERSCORE_AND_SPACE: 'Remove Underscores and Spaces',
      REMOVE_ALL_SPECIAL_CHAR: 'Remove Regular Expression Characters',
      PATTERN: 'Regular Expression',
    },
    { default: 'REMOVE_UNDERSCORE', when: { translates: ['true'] }, description: 'What to disregard in names.' },
  ),
  translationPattern: property.regex('Column Name Translation Pattern', {
    required: true,
    when: { translation: ['PATTERN'] },
    description: 'Matches what to disregard.',
  }),
};

export const matchingProperties = {
  unmatchedFields: property.oneOf(
    'Unmatched Field Behavior',
    { 'Ignore Unmatched Fields': 'Ignore Unmatched Fields', Fail: 'Fail on Unmatched Fields' },
    {
      default: 'Ignore Unmatched Fields',
      formerly: former('unmatched-field-behavior'),
      description: 'What to do about a field that has no column.',
    },
  ),
  unmatchedColumns: property.oneOf(
    'Unmatched Column Behavior',
    ['Ignore Unmatched Columns', 'Warn on Unmatched Columns', 'Fail on Unmatched Columns'],
    {
      default: 'Fail on Unmatched Columns',
      formerly: former('unmatched-column-behavior'),
      description: 'What to do about a column that needs a value and has no field.',
    },
  ),
};

export const schemaCacheProperty = property.tuning('Table Schema Cache Size', {
  formerly: 'table-schema-cache-size',
  description: 'Each transaction looks its tables up once.',
});

export interface TargetValues {
  readonly catalog: PerFlowFile<string> | undefined;
  readonly schema: PerFlowFile<string> | undefined;
  readonly table: PerFlowFile<string>;
  readonly quotesTable: boolean;
  readonly translates: boolean;
  readonly translation?: keyof typeof REMOVED | 'PATTERN';
  readonly translationPattern?: JavaRegex | undefined;
  readonly unmatchedFields?: string;
  readonly unmatchedColumns?: string;
}

/** A field, by its index, and its column. */
export interface Pairing {
  readonly index: number;
  readonly column: TableColumn;
}

/** Finds the table that a component's properties name, and the column for each field. */
export class TargetTable {
  private readonly values: TargetValues;
  private readonly log: Logger;

  constructor(values: TargetValues, log: Logger) {
    this.values = values;
    this.log = log;
  }

  nameFor(flowFile: FlowFile): TableName {
    const { catalog, schema, table } = this.values;
    return { catalog: catalog?.(flowFile), schema: schema?.(flowFile), table: table(flowFile) };
  }

  async find(session: Session, flowFile: FlowFile): Promise<Table | undefined> {
    const { dialect, tables } = session;
    const { quotesTable } = this.values;
    const name = this.nameFor(flowFile);
    const key = JSON.stringify([name, quotesTable]);
    const table = tables.get(key) ?? (await dialect.describeTable(session, tableName(name, quotesTable, dialect)));
    if (table) tables.set(key, table);
    return table;
  }

  async require(session: Session, flowFile: FlowFile): Promise<Table> {
    const table = await this.find(session, flowFile);
    if (table) return table;
    const given = this.nameFor(flowFile).table;
    const known = (await session.dialect.listTables(session)).filter(({ type }) => !type.startsWith('SYSTEM'));
    const names = known.map((listed) => listed.table);
    const hint = names.includes(given) ? ' Check Schema Name and Quote Table Identifiers.' : didYouMean(given, names);
    throw new Error(`There is no table "${given}".${hint}`);
  }

  /** Without what the translation disregards. */
  stripped(name: string): string {
    const { translates, translation = 'REMOVE_UNDERSCORE', translationPattern } = this.values;
    if (!translates) return name;
    return translation === 'PATTERN'
      ? translationPattern!.replaceAll(name, '')
      : name.replace(REMOVED[translation], '');
  }

  columnFor(name: string, { columns }: Pick<Table, 'columns'>): TableColumn | undefined {
    const exact = columns.find((column) => column.name === name);
    if (exact || !this.values.translates) return exact;
    const normal = (text: string): string => this.stripped(text).trim().toUpperCase();
    const wanted = normal(name);
    return columns.find((column) => normal(column.name) === wanted);
  }

  /** Throws as the Unmatched Field Behavior says. */
  pair(fields: readonly string[], table: Table): Pairing[] {
    const listed = (): string => table.columns.map(({ name }) => name).join(', ');
    const pairs: Pairing[] = [];
    for (const [index, name] of fields.entries()) {
      const column = this.columnFor(name, table);
      const rival = pairs.find((pair) => pair.column === column);
      if (rival)
        throw new Error(`The fields "${fields[rival.index]}" and "${name}" both match column "${column!.name}".`);
      if (column) pairs.push({ index, column });
      else if (this.values.unmatchedFields === 'Fail') {
        throw new Error(`Field "${name}" matches no column of ${table.sql}, which has: ${listed()}.`);
      }
    }
    if (pairs.length > 0) return pairs;
    throw new Error(`None of the fields (${fields.join(', ')}) matches a column of ${table.sql} (${listed()}).`);
  }

  /** Throws or warns as the Unmatched Column Behavior says. */
  checkRequired(pairs: readonly Pairing[], table: Table): void {
    const lacking = table.columns.find((column) => column.isRequired && !pairs.some((pair) => pair.column === column));
    if (lacking === undefined) return;
    const message = `Column "${lacking.name}" of ${table.sql} needs a value, but no field matches it.`;
    if (this.values.unmatchedColumns === 'Fail on Unmatched Columns') throw new Error(message);
    if (this.values.unmatchedColumns === 'Warn on Unmatched Columns') this.log.warn(message);
  }

  /** The given keys, or else the primary key. All must have a field, or a statement would hit too many rows. */
  keysOf(pairs: readonly Pairing[], table: Table, given: readonly string[] | undefined): Pairing[] {
    const names = given?.length ? given : table.columns.filter(({ isKey }) => isKey).map(({ name }) => name);
    if (names.length === 0) throw new Error(`${table.sql} has no primary key. Set Update Keys.`);
    return names.map((name) => {
      const column = this.columnFor(name, table);
      const pair = pairs.find((each) => each.column === column);
      if (pair) return pair;
      throw new Error(
        column ? `No field matches the key column "${name}".` : `The key "${name}" is no column of ${table.sql}.`,
      );
    });
  }

  /** For an UPDATE: the columns that it sets, and those that find the row. */
  splitForUpdate(
    pairs: readonly Pairing[],
    table: Table,
    given: readonly string[] | undefined,
  ): [Pairing[], Pairing[]] {
    const keys = this.keysOf(pairs, table, given);
    const changed = pairs.filter((pair) => !keys.includes(pair));
    if (changed.length === 0) throw new Error('There is nothing to update: every field that has a column is a key.');
    return [changed, pairs.filter((pair) => keys.includes(pair))];
  }
}
