import { readFileSync } from 'node:fs';
import { ConfigurationError, decodeText } from '@headrace/sdk';

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'it does not exist',
  EISDIR: 'it is a directory',
  EACCES: 'permission is denied',
};

/** The text of a configuration file. Throws a `ConfigurationError` if it cannot be read. */
export function readText(file: string): string {
  try {
    return decodeText(readFileSync(file), 'latin1');
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw ConfigurationError.of('invalid-configuration', `Cannot read this file: ${REASONS[code] ?? message}.`, {
      file,
    });
  }
}

export const splitLines = (text: string): string[] => text.split(/\r\n?|\n/);
