import { DataLossError, type Content } from '@headrace/sdk';
import * as Form from '../batch/form.ts';
import * as Check from '../scanning/check.ts';
import { BACKSLASH, CR, INCOMPLETE, LF, QUOTE, SPACE } from '../scanning/marks.ts';
import { scanNumber, scanWholeNumber } from '../scanning/numbers.ts';
import { Scanner, type ScannerPlan } from '../scanning/scanner.ts';
import { isBooleanWord, isUnlikeOthers } from '../scanning/words.ts';
import { failedAt } from '../values/coerce.ts';
import type { Value } from '../values/value.ts';
import { CellParser, isAt } from './cell-parser.ts';
import { isPlainDecimal } from './decimal-cells.ts';
import type { CsvDialect } from './dialect.ts';

/** What the scanner needs to know of the columns of a file. */
export interface CsvColumns {
  readonly names: readonly string[];
  /** A `Check` for each. It may change during a scan. */
  readonly checks: Uint8Array;
  /** Whether a row may end early. */
  readonly allowsShortRows: boolean;
  /** The value of a cell that did not pass its check. The text is not empty. */
  decode(column: number, text: string): Value;
  /** Why rows might not fit, if the header suggests it. */
  hint(): string;
}

interface CsvPlan extends ScannerPlan, Pick<CsvColumns, 'checks' | 'allowsShortRows'> {
  readonly dialect: CsvDialect;
  readonly keepsQuotes: boolean;
}

export class CsvScanner extends Scanner {
  columns!: CsvColumns;
  /** If it is set, a row may have too few cells or too many. It has the surplus of the last scan, by row. */
  surplus: Map<number, Value[]> | undefined = undefined;
  private readonly parser: CellParser;
  /** The separator, or -1 if the dialect is so unusual that the parser must read every cell. */
  private readonly separator: number;
  private readonly trims: boolean;
  private readonly hasQuotes: boolean;
  private readonly nullLength: number;
  private readonly keepsQuotes: boolean;
  /** The form of the quoted cell that `scanQuoted` last found. */
  private quotedForm = 0;
  private planned: CsvPlan | undefined = undefined;

  /** Unless it `keepsQuotes`, a value that has quotes within its quotes goes to `decode`. */
  constructor(content: Content, parser: CellParser, transient: boolean, keepsQuotes: boolean) {
    super(content, transient, {});
    const { quote = '"', escape = '\\', trim, skipsSpaces, nullString } = parser.dialect;
    const separator = parser.separator[0]!;
    const isUsual =
      quote === '"' &&
      (escape === '\\' || escape === '"') &&
      separator < 0x80 &&
      !/[\w.-]/.test(parser.dialect.separator);
    this.parser = parser;
    this.separator = isUsual ? separator : -1;
    this.trims = trim === true || skipsSpaces === true;
    this.hasQuotes = parser.dialect.quote !== undefined;
    this.nullLength = nullString ? Buffer.byteLength(nullString) : -1;
    this.keepsQuotes = keepsQuotes;
  }

  static twin(content: Content, { dialect, keepsQuotes, checks, allowsShortRows }: CsvPlan): CsvScanner {
    const twin = new CsvScanner(content, new CellParser(dialect), true, keepsQuotes);
    twin.columns = { names: [], checks, allowsShortRows, decode: () => null, hint: () => '' };
    return twin;
  }

  /** The cells of the next row as text; none at the end of the input. */
  header(): string[] {
    for (const { window, parser } = this; ; this.advance()) {
      const names: string[] = [];
      let at = this.skipBlankLines(this.position, false);
      if (at >= window.end && window.isLast) return names;
      for (let name; at !== INCOMPLETE && (name = parser.parse(window, at)) !== undefined;) {
        names.push(name ?? parser.dialect.nullString!);
        at = parser.end + parser.separator.length;
        if (isAt(window.bytes, parser.end, parser.separator)) continue;
        at = this.afterLine(parser.end);
        if (at === INCOMPLETE) break;
        this.position = at;
        return names;
      }
    }
  }

  protected scan(limit: number): number {
    const { window, parser } = this;
    const { bytes, end } = window;
    const width = this.columns.checks.length;
    const keepsEmptyLines = width === 1 && parser.dialect.keepsEmptyLines === true;
    const comment = parser.comment?.[0] ?? 0;
    if (this.surplus?.size) this.surplus = new Map();
    let rows = 0;
    for (let at = this.position; rows < limit; rows++) {
      if (bytes[at]! <= SPACE || bytes[at] === comment) at = this.skipBlankLines(at, keepsEmptyLines);
      if (at === INCOMPLETE || at >= end) break;
      at = this.scanRow(at, rows * width * 2);
      if (at === INCOMPLETE) break;
      this.position = at;
    }
    return rows;
  }

  protected override plan(): CsvPlan | undefined {
    const { parser, keepsQuotes, planned } = this;
    const { checks, allowsShortRows } = this.columns;
    if (this.surplus !== undefined) return undefined;
    if (planned && Buffer.compare(planned.checks, checks) === 0) return planned;
    return (this.planned = {
      format: 'csv',
      dialect: parser.dialect,
      keepsQuotes,
      checks: checks.slice(),
      allowsShortRows,
    });
  }

  protected override decode(column: number, start: number, _end: number, cell: number): void {
    this.decodeCell(start, column, cell);
  }

  /** The hot loop. Returns where the next row starts. */
  private scanRow(start: number, firstCell: number): number {
    const { window, separator, nullLength, trims } = this;
    const padding = trims && separator !== SPACE ? SPACE : -1;
    const { bytes, view, cells } = window;
    const { checks } = this.columns;
    const width = checks.length;
    const separators = Math.imul(separator, 0x01010101);
    let at = start;
    for (let column = 0, cell = firstCell; ; cell += 2) {
      const check = checks[column]!;
      const cellStart = at;
      while (bytes[at] === padding && bytes[at + 1] !== QUOTE) at++;
      if (check < Check.any && check !== Check.none && nullLength < 0) {
        const entry = scanNumber(bytes, at, check);
        if (entry !== 0 && bytes[entry >> Form.BITS] === separator && column + 1 < width) {
          cells[cell] = at;
          cells[cell + 1] = entry;
          at = (entry >> Form.BITS) + 1;
          column++;
          continue;
        }
      }
      let from = at;
      let to = at;
      let form: number = Form.plain;
      if (bytes[at] === QUOTE) {
        from++;
        to = this.scanQuoted(from);
        form = this.quotedForm;
        at = to + 1;
      } else {
        // Four bytes at a time, up to the separator, a control character, a quote, a backslash or an emoji.
        for (; ; to += 4) {
          const word = view.getInt32(to, true);
          const pairs = word & (word << 1);
          const low =
            ((word ^ 0x02020202) - 0x21212121) |
            ((word ^ separators) - 0x01010101) |
            ((word ^ 0x5c5c5c5c) - 0x01010101);
          const stops = ((low & ~word) | (pairs & (pairs << 2))) & 0x80808080;
          if (stops === 0) continue;
          to += (31 - Math.clz32(stops & -stops)) >> 3;
          break;
        }
        at = to;
      }
      let next = bytes[at]!;
      let entry = 0;
      if (
        (next === separator || next === LF || next === CR) &&
        separator >= 0 &&
        form !== 0 &&
        to - from !== nullLength
      ) {
        if (to === from) {
          entry = Form.nil;
        } else if (check === Check.decimal) {
          if (isPlainDecimal(bytes, from, to)) entry = (to << Form.BITS) | Form.bare;
        } else if (check >= Check.text) {
          const isPadded = trims && (bytes[from]! <= SPACE || bytes[to - 1]! <= SPACE);
          if (!isPadded && (check === Check.text || isUnlikeOthers(bytes, from, to))) entry = (to << Form.BITS) | form;
        } else if (check === Check.boolean) {
          if (isBooleanWord(view, from, to)) entry = (to << Form.BITS) | Form.bare;
        } else if (check !== Check.none) {
          entry = scanWholeNumber(bytes, from, to, check);
        }
      }
      if (entry === 0) {
        at = this.decodeCell(cellStart, column, cell);
        if (at === INCOMPLETE) return at;
        next = isAt(bytes, at, this.parser.separator) ? separator : LF;
        if (next === separator) at += this.parser.separator.length - 1;
      } else {
        if (form === Form.escaped) escapeQuotes(bytes, from, to);
        cells[cell] = from;
        cells[cell + 1] = entry;
      }
      column++;
      if (next !== separator)
        return column === width && bytes[at] === LF ? at + 1 : this.endRow(start, at, column, cell + 2);
      at++;
      if (column === width) return this.skipSurplus(start, at, firstCell / (width * 2));
    }
  }

  /** Finds the closing quote. It sets `quotedForm` to 0 if only the parser can tell what the cell holds. */
  private scanQuoted(from: number): number {
    const { bytes, end } = this.window;
    let form: number = this.hasQuotes ? Form.plain : 0;
    let at = from;
    for (; form !== 0; at++) {
      const byte = bytes[at]!;
      if (byte > QUOTE && byte !== BACKSLASH && byte < 0xf0) continue;
      if (byte === QUOTE) {
        if (bytes[at + 1] !== QUOTE) break;
        form = form === Form.text || (at === from && !this.keepsQuotes) ? 0 : Form.escaped;
        at++;
      } else if (byte === BACKSLASH || at >= end) {
        form = 0;
      } else if (byte < SPACE || byte >= 0xf0) {
        form = form === Form.escaped ? 0 : Form.text;
      }
    }
    this.quotedForm = form;
    return at;
  }

  private decodeCell(start: number, column: number, cell: number): number {
    const { window, parser, columns } = this;
    const text = parser.parse(window, start);
    if (text === undefined) return INCOMPLETE;
    const { end } = parser;
    if (this.leavesDecoding(column, start, end, cell)) return end;
    try {
      this.store(cell, text ? columns.decode(column, text) : null);
    } catch (cause) {
      throw failedAt(`Line ${window.lineAt(start)}, column "${columns.names[column]}"`, cause, columns.hint());
    }
    return end;
  }

  private endRow(start: number, at: number, count: number, cell: number): number {
    const { window, columns } = this;
    const missing = columns.checks.length - count;
    if (missing > 0 && !columns.allowsShortRows && this.surplus === undefined) {
      throw window.malformed(start, `The row has ${count} of the header's ${count + missing} values.${columns.hint()}`);
    }
    window.cells.fill(Form.missing, cell, cell + missing * 2);
    return this.afterLine(at);
  }

  /** Cells past the last column lose nothing as long as they are empty. */
  private skipSurplus(start: number, from: number, row: number): number {
    const { window, parser, columns, surplus } = this;
    const cells: Value[] = [];
    for (let at = from; ; at = parser.end + parser.separator.length) {
      const text = parser.parse(window, at);
      if (text === undefined) return INCOMPLETE;
      cells.push(text || null);
      if (text && surplus) {
        surplus.set(row, cells);
      } else if (text) {
        const advice = columns.hint() || ' Quote any value that holds the separator.';
        throw new DataLossError(
          `Line ${window.lineAt(start)}: The row has more values than the ${columns.names.length} that have a name.${advice}`,
        );
      }
      if (!isAt(window.bytes, parser.end, parser.separator)) return this.afterLine(parser.end);
    }
  }

  private afterLine(at: number): number {
    const { bytes, end, isLast } = this.window;
    if (bytes[at] === LF) return at + 1;
    if (at + 1 >= end) return isLast ? end : INCOMPLETE;
    return bytes[at + 1] === LF ? at + 2 : at + 1;
  }

  /** Moves `position` past comments and lines with nothing but spaces. */
  private skipBlankLines(start: number, keepsEmptyLines: boolean): number {
    const { bytes, end } = this.window;
    const { comment, separator } = this.parser;
    for (let line = start; ; this.position = line) {
      let at = line;
      if (line >= end) return line;
      if (isAt(bytes, at, comment)) {
        while (at < end && bytes[at] !== LF && bytes[at] !== CR) at++;
      } else {
        while ((bytes[at] === SPACE || bytes[at] === 0x09) && bytes[at] !== separator[0]) at++;
        if (keepsEmptyLines || (at < end && bytes[at] !== LF && bytes[at] !== CR)) return line;
      }
      line = this.afterLine(at);
      if (line === INCOMPLETE) return line;
    }
  }
}

/** `""` becomes `\"`, which is as long. */
function escapeQuotes(bytes: Buffer, from: number, to: number): void {
  for (let at = from; at < to; at++) if (bytes[at] === QUOTE) bytes[at++] = BACKSLASH;
}
