import { writeFile } from 'node:fs/promises';
import type { LogEntry } from '@headrace/engine';

/** Rows as aligned columns, each line ended. */
export function table(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  return rows
    .map(
      (row) =>
        `${row
          .map((cell, column) => cell.padEnd(widths[column]!))
          .join('  ')
          .trimEnd()}\n`,
    )
    .join('');
}

/** `3 files`, `1 file`. It avoids `toLocaleString`, which is slow to start. */
export const plural = (count: number, noun: string): string =>
  `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${noun}${count === 1 ? '' : 's'}`;

/** Writes to stdout. It resolves once the system has taken the data, and rejects if the reader has gone. */
export function print(data: string | Uint8Array): Promise<void> {
  if (process.stdout.listenerCount('error') === 0) process.stdout.on('error', () => {});
  return new Promise((resolve, reject) => process.stdout.write(data, (error) => (error ? reject(error) : resolve())));
}

export const printJson = (value: unknown): Promise<void> => print(`${JSON.stringify(value, null, 2)}\n`);

let logsAsJson = false;

/** From now on, each message on stderr is a line of JSON. Returns what writes the engine's log so. */
export function switchToJsonLogs(): (entry: LogEntry) => void {
  logsAsJson = true;
  return writeJson;
}

const writeJson = (entry: LogEntry): void =>
  void process.stderr.write(`${JSON.stringify({ time: new Date(), ...entry })}\n`);

/** A line for people, on stderr. */
export function tell(message: string, level: LogEntry['level'] = 'info'): void {
  if (logsAsJson) writeJson({ level, message });
  else process.stderr.write(`${message}\n`);
}

export const outputFlag = { short: 'o', value: 'FILE', help: 'Writes to a file, in place of stdout.' } as const;

/** `output` is the value of `outputFlag`, where `-` means stdout. */
export const printTo = (output: string, text: string): Promise<void> =>
  output === '-' ? print(text) : writeFile(output, text);
