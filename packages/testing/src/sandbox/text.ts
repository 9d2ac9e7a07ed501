import { isUtf8 } from 'node:buffer';
import { SECRET_NAME } from '@headrace/flow/diff';
import { MASK, redact } from '@headrace/sdk';

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/** Without secrets, and without control characters that a terminal would obey or XML refuse. Line feeds stay. */
export const printable = (text: string): string =>
  redact(text).replace(/[^\P{Cc}\n\t]|[\p{Cs}\uFEFF\uFFFE\uFFFF]/gu, (character) =>
    character === '\r' ? '\\r' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** One line in quotes. Secrets are masked first, since half of one would not be recognised. */
export function excerpt(text: string, length = 100): string {
  const safe = redact(text);
  return safe.length > length ? `${JSON.stringify(safe.slice(0, length))}…` : JSON.stringify(safe);
}

export const masked = (values: Readonly<Record<string, string>>): Record<string, string> =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, SECRET_NAME.test(name) ? MASK : redact(value)]),
  );

export const isText = (bytes: Buffer): boolean => isUtf8(bytes) && !bytes.includes(0);

export const indent = (text: string, spaces = 2): string => text.replace(/^(?=.)/gm, ' '.repeat(spaces));

const COLORS = { red: 31, green: 32, yellow: 33, cyan: 36, dim: 2, bold: 1 };

export type Paint = (color: keyof typeof COLORS, text: string) => string;

export const painter =
  (isOn: boolean): Paint =>
  (color, text) =>
    isOn ? `\u001b[${COLORS[color]}m${text}\u001b[0m` : text;

export const escapeMarkup = (text: string): string =>
  printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
