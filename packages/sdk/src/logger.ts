export const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error'] as const;

export type LogLevel = (typeof LOG_LEVELS)[number];

/** Secrets are masked for you. Ask `isEnabled` before building a message for each FlowFile. */
export interface Logger extends Record<LogLevel, (message: string) => void> {
  isEnabled(level: LogLevel): boolean;
}
