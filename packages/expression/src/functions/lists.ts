import { quote } from '../errors.ts';
import { boolean, int, required, text } from '../operands.ts';
import { optional, type Method, type Methods } from './define.ts';
import { extracting } from './shapes.ts';

const editing = (edit: (items: string[]) => string[]): Method =>
  extracting([text], (value, delimiter) => (delimiter ? edit(value.split(delimiter)).join(delimiter) : value));

function delimitedField(
  line: string,
  wanted: number,
  delimiter: string | null = ',',
  quoteMark: string | null = '"',
  escape: string | null = '\\',
  strip: boolean | null = false,
): string {
  if (line === '' || wanted < 1) return '';
  const marks = [delimiter, quoteMark, escape];
  if (marks.some((mark, index) => mark?.length !== 1 || marks.indexOf(mark) < index)) {
    const given = marks.map((mark) => quote(mark ?? '')).join(', ');
    throw new Error(`The delimiter, quote and escape must be three different single characters, not ${given}`);
  }
  let field = '';
  let position = 1;
  let isQuoted = false;
  let isEscaped = false;
  for (let index = 0; index < line.length && position <= wanted; index++) {
    const character = line[index];
    const isQuoteMark = character === quoteMark && !isEscaped;
    if (isQuoteMark) isQuoted = !isQuoted;
    if (character === delimiter && !isEscaped && !isQuoted) position++;
    else if (position === wanted && !(strip && (isQuoteMark || character === escape))) field += character;
    isEscaped = character === escape && !isEscaped;
  }
  return field;
}

export const listMethods: Methods = {
  unique: editing((items) => [...new Set(items)]),
  compactDelimitedList: editing((items) => items.filter(Boolean)),
  trimDelimitedList: editing((items) => items.slice(items.findIndex(Boolean), items.findLastIndex(Boolean) + 1)),
  getDelimitedField: extracting(
    [required(int, 'field number'), optional(text), optional(text), optional(text), optional(boolean)],
    delimitedField,
  ),
};
