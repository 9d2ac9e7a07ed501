import { property } from '@headrace/sdk';

export const PORT_RANGE = { min: 1, max: 65_535 } as const;

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

export const unescaped = (text: string): string => text.replace(/\\([nrt])/g, (_, letter: string) => ESCAPES[letter]!);

export const charset = property.charset('Character Set', {
  default: 'UTF-8',
  expressions: 'environment',
  description: 'Of delimiters and syslog messages. Other content passes as it is.',
});

export const protocol = property.oneOf('Protocol', ['TCP', 'UDP'], { default: 'UDP', description: 'The transport.' });
