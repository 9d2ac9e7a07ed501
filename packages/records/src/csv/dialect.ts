export type QuoteMode = 'ALL' | 'MINIMAL' | 'NON_NUMERIC' | 'NONE';

/** How a CSV file is spelled. The separator and the marks are one character each. */
export interface CsvDialect {
  readonly separator: string;
  readonly quote?: string | undefined;
  readonly escape?: string | undefined;
  readonly comment?: string | undefined;
  readonly nullString?: string | undefined;
  /** Spaces around values are removed. */
  readonly trim?: boolean;
  /** On reading, spaces around values are removed, but not those within quotes. */
  readonly skipsSpaces?: boolean;
  /** On reading, an escaped `n`, `r`, `t`, `b` or `f` is a control character. Otherwise it stays as it is. */
  readonly controlEscapes?: boolean;
  /** On reading, an empty line in a file of one column is a record. */
  readonly keepsEmptyLines?: boolean;
  /** For writing. Any line end is read. */
  readonly lineEnd: string;
  readonly quoteMode?: QuoteMode;
  readonly trailingSeparator?: boolean;
}

const RFC_4180: CsvDialect = { separator: ',', quote: '"', lineEnd: '\r\n', keepsEmptyLines: true };

export const CSV_DIALECTS = {
  'rfc-4180': RFC_4180,
  excel: RFC_4180,
  tdf: { separator: '\t', quote: '"', lineEnd: '\r\n', skipsSpaces: true },
  mysql: {
    separator: '\t',
    escape: '\\',
    nullString: '\\N',
    lineEnd: '\n',
    controlEscapes: true,
    keepsEmptyLines: true,
  },
  'informix-unload': { separator: '|', quote: '"', escape: '\\', lineEnd: '\n', controlEscapes: true },
  'informix-unload-csv': { separator: ',', quote: '"', lineEnd: '\n' },
} as const satisfies Record<string, CsvDialect>;
