import { property, type Values } from '@headrace/sdk';

export const LENIENT_DIFFERENCE =
  'Lenient parsing allows `//` and `/* */` comments. Its other liberties, such as unquoted names, fail the FlowFile.';

export const jsonParsingProperties = {
  longestString: property.dataSize('Max String Length', {
    description: 'The size of the longest text that is allowed.',
    default: '20 MB',
  }),
  comments: property.boolean('Allow Comments', {
    description: 'Whether `//` and `/* */` comments are allowed.',
    default: 'false',
  }),
  parsing: property.oneOf(
    'Parsing Strategy',
    { STANDARD: 'Standard', LENIENT: 'Lenient' },
    { description: 'Lenient is what Allow Comments became in later NiFi releases.', default: 'STANDARD' },
  ),
};

export const allowsComments = ({ comments, parsing }: Omit<Values<typeof jsonParsingProperties>, 'dynamic'>): boolean =>
  comments || parsing === 'LENIENT';
