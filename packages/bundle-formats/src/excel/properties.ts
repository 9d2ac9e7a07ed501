import { property } from '@headrace/sdk';

const NO_PASSWORD = 'workbooks with a password are not supported; save the file without one';

export const fileProperties = {
  fileType: property.oneOf('Input File Type', ['XLSX'], {
    description: 'The format of the workbook.',
    default: 'XLSX',
    unsupported: { XLS: 'the XLS format of Excel 2003 is not supported; save the file as XLSX' },
  }),
  protection: property.oneOf(
    'Protection Type',
    { UNPROTECTED: 'Unprotected' },
    {
      description: 'Whether the workbook has a password.',
      default: 'UNPROTECTED',
      unsupported: { PASSWORD: NO_PASSWORD, 'Password Protected': NO_PASSWORD },
    },
  ),
  password: property.unsupported('Password', NO_PASSWORD, { sensitive: true, when: { protection: ['PASSWORD'] } }),
};

export const commaSeparated = (text: string): string[] => text.split(',').filter((item) => item.trim() !== '');
