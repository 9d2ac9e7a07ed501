import { property, type Validation, type Values } from '@headrace/sdk';
import { PERMISSION_LETTERS, timePattern } from './selection.ts';

/** As in NiFi, a value that comes out blank sets nothing. */
export const unlessBlank =
  (parse: (text: string) => number | undefined, expected: string) =>
  (text: string): number | undefined => {
    if (text.trim() === '') return undefined;
    const value = parse(text.trim());
    if (value === undefined) throw new Error(`expected ${expected}`);
    return value;
  };

function parseMode(text: string): number | undefined {
  if (/^[0-7]{3,4}$/.test(text)) return Number.parseInt(text, 8);
  const isLetters =
    text.length === 9 && Array.from(text).every((letter, bit) => letter === '-' || letter === PERMISSION_LETTERS[bit]);
  return isLetters ? Number.parseInt(text.replace(/\w/g, '1').replaceAll('-', '0'), 2) : undefined;
}

export const putProperties = {
  directory: property.text('Remote Path', {
    expressions: 'flowfile',
    description: "The directory to write to. A relative one starts in the account's home.",
  }),
  creates: property.boolean('Create Directory', { default: 'false', description: 'Makes it if it is missing.' }),
  conflict: property.oneOf('Conflict Resolution', ['REPLACE', 'IGNORE', 'RENAME', 'REJECT', 'FAIL', 'NONE'], {
    default: 'NONE',
    description:
      'What to do when the file exists. NONE replaces it without looking. RENAME puts `1.`, `2.` and so on before the new name.',
  }),
  rejectsEmpty: property.boolean('Reject Zero-Byte Files', {
    default: 'true',
    description: 'Routes empty content to `reject`.',
  }),
  hides: property.boolean('Dot Rename', {
    default: 'true',
    description:
      'Uploads under a hidden name, and then renames. Turn it off only for a server that allows no renaming.',
  }),
  temporaryName: property.text('Temporary Filename', {
    expressions: 'flowfile',
    description: 'The name to upload under instead.',
  }),
  modifiedAt: property.parsed(
    'Last Modified Time',
    unlessBlank((text) => timePattern().parse(text), 'a time such as 2024-03-05T10:20:30+0000'),
    { expressions: 'flowfile', description: 'As `2024-03-05T10:20:30+0000`.' },
  ),
  mode: property.parsed('Permissions', unlessBlank(parseMode, 'permissions such as rw-r----- or 640'), {
    expressions: 'flowfile',
    description: 'As `rw-r-----` or `640`.',
  }),
  noListing: property.boolean('Disable Directory Listing', {
    default: 'false',
    description: 'Does not list the directory to remove the partial uploads of killed runs.',
  }),
  batchSize: property.tuning('Batch Size'),
};

export type PutValues = Omit<Values<typeof putProperties>, 'dynamic'>;

export const PUT = {
  effect: 'writes',
  relationships: ['success', 'failure', 'reject'],
  details:
    'A file is uploaded as `.headrace-….part` and then renamed, so it appears whole or not at all. Files appear in the order of their FlowFiles. A rollback does not remove them.',
  differences: [
    'With FAIL or REJECT, an existing file with the same bytes counts as delivered, so that a replay does not jam.',
    'A FlowFile fails if its `filename` holds a directory, if an attribute puts `..` into Remote Path, or if that comes out empty. NiFi follows such paths.',
    'The hidden name is unique. NiFi uses `.<filename>`, overwriting any file of that name.',
  ],
} as const;

export function validatePut({ hides, temporaryName }: PutValues, validation: Validation): void {
  if (!hides && !temporaryName)
    validation.warn('Without Dot Rename, readers can see a file before it is whole, and a crash can leave it so.');
}
