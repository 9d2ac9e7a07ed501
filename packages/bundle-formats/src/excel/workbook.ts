import { dayMillis } from '@headrace/java-compat';
import { MalformedRecordError, Moment } from '@headrace/records';
import type { XmlScanner } from '@headrace/records/xml';
import type { Content } from '@headrace/sdk';
import ssf from 'ssf';
import { OfficePackage, startTags, type Relationship } from './package.ts';

export interface Cell {
  readonly kind: 'number' | 'text' | 'boolean' | 'error' | 'blank';
  /** As it is stored: a boolean is `1` or `0`, and a formula its last result. */
  readonly text: string;
  readonly style: number;
  readonly isFormula: boolean;
}

export interface SheetRow {
  /** From 1. */
  readonly number: number;
  /** By column, with holes. */
  readonly cells: readonly (Cell | undefined)[];
}

export interface Sheet {
  readonly name: string;
  readonly part: string;
}

const MOST_COLUMNS = 16_384;
const KINDS: Readonly<Record<string, Cell['kind']>> = { n: 'number', b: 'boolean', e: 'error' };
/** The serial number of 1970-01-01, counting from 1900 and from 1904. */
const [EPOCH_1900, EPOCH_1904] = [25_569, 24_107];

function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 0x41; at++) column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}

/** The value within the element that has just started, without formulas and phonetic hints. */
function readValue(scanner: XmlScanner): { text: string | undefined; isFormula: boolean } {
  let text: string | undefined;
  let [isFormula, isValue, isHint] = [false, false, false];
  for (const { depth } = scanner; scanner.depth >= depth;) {
    const token = scanner.next();
    const { local } = scanner.name;
    if (token === 'text' && isValue) text += scanner.text;
    if (token !== 'start' && token !== 'end') continue;
    if (local === 'rPh') isHint = token === 'start';
    isFormula ||= local === 'f';
    isValue = token === 'start' && !isHint && (local === 'v' || local === 't');
    if (isValue) text ??= '';
  }
  const unescape = (_: string, code: string): string => String.fromCharCode(parseInt(code, 16));
  return { text: text?.includes('_x') ? text.replace(/_x([\dA-Fa-f]{4})_/g, unescape) : text, isFormula };
}

export class Workbook {
  readonly file: OfficePackage;
  readonly sheets: Sheet[] = [];
  readonly countsFrom1904: boolean = false;
  private readonly related: readonly Relationship[];
  private readonly strings: string[] = [];
  /** The number format of each style. */
  private readonly formats: string[] = [];
  private readonly showsDate: boolean[];

  constructor(content: Content) {
    this.file = new OfficePackage(content);
    const main = this.file.relationships('').find(({ kind }) => kind === 'officeDocument')?.target ?? '';
    this.related = this.file.relationships(main);
    for (const tag of startTags(this.file.part(main))) {
      if (tag.name.local === 'workbookPr' && /^(?:1|true)$/.test(tag.attribute('date1904') ?? ''))
        this.countsFrom1904 = true;
      const sheet = tag.name.local === 'sheet' && this.related.find(({ id }) => id === tag.attribute('id'));
      if (sheet) this.sheets.push({ name: tag.attribute('name') ?? '', part: sheet.target });
    }
    if (this.sheets.length === 0) throw new MalformedRecordError('The content is not an XLSX workbook.');
    for (const tag of startTags(this.part('sharedStrings')))
      if (tag.name.local === 'si') this.strings.push(readValue(tag).text ?? '');
    this.readFormats();
    this.showsDate = this.formats.map((format) => ssf.is_date(format));
  }

  part(wanted: 'sharedStrings' | 'styles' | 'theme'): Content | undefined {
    return this.file.part(this.related.find(({ kind }) => kind === wanted)?.target);
  }

  /** In any letter case, as Excel compares them. */
  sheet(wanted: string): Sheet | undefined {
    const named = (text: string): Sheet | undefined =>
      this.sheets.find(({ name }) => name.toLowerCase() === text.toLowerCase());
    return named(wanted) ?? named(wanted.trim());
  }

  *rows({ name, part }: Sheet): Generator<SheetRow, void> {
    const content = this.file.part(part);
    if (content === undefined) throw new MalformedRecordError(`The workbook lacks its sheet "${name}".`);
    let row: { number: number; cells: Cell[] } | undefined;
    for (const tag of startTags(content)) {
      if (tag.name.local === 'row' && tag.depth === 3) {
        if (row) yield row;
        row = { number: Number(tag.attribute('r') ?? (row?.number ?? 0) + 1), cells: [] };
      } else if (tag.name.local === 'c' && tag.depth === 4 && row) {
        const reference = tag.attribute('r');
        const column = reference === undefined ? row.cells.length : columnOf(reference);
        if (column < 0 || column >= MOST_COLUMNS) throw tag.malformed(`The sheet "${name}" has a cell out of bounds.`);
        row.cells[column] = this.cell(tag);
      }
    }
    if (row) yield row;
  }

  /** Undefined unless the cell is a number that is shown as a date or a time. */
  moment({ kind, text, style }: Cell): Moment | undefined {
    const serial = Number(text);
    if (kind !== 'number' || !this.showsDate[style] || !(serial >= 0)) return undefined;
    // Excel counts a 29 February 1900.
    const days = serial - (this.countsFrom1904 ? EPOCH_1904 : EPOCH_1900 - Number(serial < 61));
    return Moment.fromLocal('timestamp', Math.round(days * dayMillis));
  }

  /** As Excel shows it. */
  formatted({ kind, text, style }: Cell): string {
    if (kind === 'boolean') return text === '1' ? 'TRUE' : 'FALSE';
    const format = this.formats[style] ?? 'General';
    if (kind !== 'number' || (format === 'General' && /^-?\d+$/.test(text))) return text;
    return ssf.format(format, Number(text), { date1904: this.countsFrom1904 });
  }

  private cell(tag: XmlScanner): Cell {
    const [type, style] = [tag.attribute('t') ?? 'n', Number(tag.attribute('s') ?? 0)];
    const { text, isFormula } = readValue(tag);
    if (text === undefined || (text === '' && type !== 'str' && type !== 'inlineStr'))
      return { kind: 'blank', text: '', style, isFormula };
    const shown = type === 's' ? this.strings[Number(text)] : text;
    if (shown === undefined) throw tag.malformed('A cell refers to a text that the workbook lacks.');
    return { kind: KINDS[type] ?? 'text', text: shown, style, isFormula };
  }

  private readFormats(): void {
    const codes = new Map(Object.entries(ssf.get_table()));
    let section = '';
    for (const tag of startTags(this.part('styles'))) {
      const id = tag.attribute('numFmtId') ?? '0';
      if (tag.depth === 2) section = tag.name.local;
      else if (section === 'numFmts') codes.set(id, tag.attribute('formatCode') ?? 'General');
      else if (section === 'cellXfs' && tag.depth === 3) this.formats.push(codes.get(id) ?? 'General');
    }
  }
}
