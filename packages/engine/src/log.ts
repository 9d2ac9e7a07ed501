import { LOG_LEVELS, redact, type Logger, type LogLevel } from '@headrace/sdk';

export interface LogEntry {
  readonly level: LogLevel;
  readonly component?: string;
  /** Secrets are already masked. */
  readonly message: string;
}

export interface LogOptions {
  /** `info` unless set. */
  readonly level?: LogLevel | 'off';
  /** Levels for single components, by name. */
  readonly levels?: Readonly<Record<string, LogLevel | 'off'>>;
  /** Lines go to stderr unless this is set. */
  readonly write?: (entry: LogEntry) => void;
}

function formatLogEntry({ level, component, message }: LogEntry): string {
  return `${new Date().toISOString()} ${level.toUpperCase().padEnd(5)} ${component ? `${component}: ` : ''}${message}`;
}

const toStderr = (entry: LogEntry): void => void process.stderr.write(`${formatLogEntry(entry)}\n`);

export function createLogger(options: LogOptions = {}, component?: string): Logger {
  const { write = toStderr, levels = {} } = options;
  const lowest = (Object.hasOwn(levels, component ?? '') ? levels[component!] : options.level) ?? 'info';
  const enabled: readonly LogLevel[] = lowest === 'off' ? [] : LOG_LEVELS.slice(LOG_LEVELS.indexOf(lowest));
  const isEnabled = (level: LogLevel): boolean => enabled.includes(level);
  const at = (level: LogLevel) => (message: string) => {
    if (isEnabled(level)) write({ level, component, message: redact(message) });
  };
  return { isEnabled, trace: at('trace'), debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
}
