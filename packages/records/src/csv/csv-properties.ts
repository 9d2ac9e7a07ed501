import { property, type FlowFile, type Values } from '@headrace/sdk';
import { TextCache } from '../schema/text-cache.ts';
import { CSV_DIALECTS, type CsvDialect } from './dialect.ts';

const ESCAPES: Readonly<Record<string, string>> = { t: '\t', n: '\n', r: '\r', b: '\b', f: '\f' };

/** Reads Java's escapes, such as `\t` and `\u0001`. A single character stands for itself. */
function unescape(text: string): string {
  return text.replace(
    /\\(?:u([\da-fA-F]{4})|([0-3]?[0-7]{1,2})|(.))/g,
    (_, hex?: string, octal?: string, other?: string) =>
      other === undefined ? String.fromCharCode(parseInt(hex ?? octal!, hex ? 16 : 8)) : (ESCAPES[other] ?? other),
  );
}

function character(text: string): string {
  const mark = unescape(text);
  if (mark.length !== 1 || mark === '\n' || mark === '\r')
    throw new Error('expected one character, such as ";" or "\\t"');
  return mark;
}

const optionalCharacter = (text: string): string | undefined => (text === '' ? undefined : character(text));

export const whenCustom = { format: ['custom'] };

export const csvProperties = {
  format: property.oneOf(
    'CSV Format',
    {
      custom: 'Custom Format',
      'rfc-4180': 'RFC 4180',
      excel: 'Microsoft Excel',
      tdf: 'Tab-Delimited',
      mysql: 'MySQL Format',
      'informix-unload': 'Informix Unload',
      'informix-unload-csv': 'Informix Unload Escape Disabled',
    },
    { description: 'A well-known dialect, or the one that the other properties describe.', default: 'custom' },
  ),
  separator: property.parsed('Value Separator', character, {
    description: 'The character between values.',
    default: ',',
    expressions: 'flowfile',
    when: whenCustom,
  }),
  lineEnd: property.parsed('Record Separator', unescape, {
    description: 'What is written after each record. Any line end is read.',
    default: '\\n',
    when: whenCustom,
  }),
  quote: property.parsed('Quote Character', character, {
    description: 'The character around values that hold a separator.',
    default: '"',
    expressions: 'flowfile',
    when: whenCustom,
  }),
  escape: property.parsed('Escape Character', optionalCharacter, {
    description: 'Takes the special meaning from the next character. Empty for none.',
    default: '\\',
    expressions: 'flowfile',
    when: whenCustom,
  }),
  comment: property.parsed('Comment Marker', optionalCharacter, {
    description: 'A line that starts with this character is not a record.',
    expressions: 'flowfile',
    when: whenCustom,
  }),
  nullString: property.parsed('Null String', unescape, {
    description: 'The text that stands for null.',
    when: whenCustom,
  }),
  trim: property.boolean('Trim Fields', {
    description: 'Whether spaces around values are removed.',
    default: 'true',
    when: whenCustom,
  }),
  charset: property.charset('Character Set', {
    description: 'The encoding of the CSV.',
    formerly: 'csvutils-character-set',
    default: 'UTF-8',
  }),
};

export const csvWriteProperties = {
  header: property.boolean('Include Header Line', {
    description: 'Whether the first line names the columns.',
    default: 'true',
  }),
  quoteMode: property.oneOf(
    'Quote Mode',
    {
      ALL: 'Quote All Values',
      MINIMAL: 'Quote Minimal',
      NON_NUMERIC: 'Quote Non-Numeric Values',
      NONE: 'Do Not Quote Values',
    },
    {
      description: 'Which values are quoted.',
      default: 'MINIMAL',
      when: whenCustom,
    },
  ),
  trailingSeparator: property.boolean('Include Trailing Delimiter', {
    description: 'Whether a separator follows the last value too.',
    default: 'false',
    when: whenCustom,
  }),
};

/** Makes a reader or writer for each dialect that the properties give, once. */
export function perDialect<T>(
  values: Values<typeof csvProperties>,
  custom: Partial<CsvDialect>,
  create: (dialect: CsvDialect) => T,
): (flowFile?: FlowFile) => T {
  const { format, lineEnd, nullString, trim } = values;
  const made = new TextCache<T>();
  const dialectFor = (flowFile?: FlowFile): T => {
    if (format !== 'custom') return create(CSV_DIALECTS[format]);
    const marks = {
      separator: values.separator(flowFile),
      quote: values.quote(flowFile),
      escape: values.escape(flowFile),
      comment: values.comment?.(flowFile),
    };
    if (marks.separator === marks.quote || marks.separator === marks.escape) {
      throw new Error(
        `The Value Separator "${marks.separator}" cannot also be the Quote Character or the Escape Character.`,
      );
    }
    return made.get(JSON.stringify(marks), () => create({ ...marks, lineEnd, nullString, trim, ...custom }));
  };
  if ([values.separator, values.quote, values.escape, values.comment].some((mark) => mark?.isConstant === false))
    return dialectFor;
  const constant = dialectFor();
  return () => constant;
}
