import { UsageError, type StartOptions } from '@headrace/engine';
import type { FlagValues } from './command.ts';

export const storeFlags = {
  'state-store': { value: 'URL', help: 'Keeps state in PostgreSQL, for replicas. Or set HEADRACE_STATE_STORE.' },
  'dead-letter': { value: 'DIR', help: 'Where a FlowFile that keeps failing the flow is set aside.' },
} as const;

/** The flags of the commands that keep a flow running. */
export const operationFlags = {
  concurrency: { value: 'N', help: 'Lets this many transactions overlap.' },
  workers: { value: 'N', help: 'Runs the flow in this many threads.' },
  ...storeFlags,
  'max-attempts': { value: 'N', help: 'How often a FlowFile is tried alone before it is set aside (3).' },
  'metrics-port': { value: '[HOST:]PORT', help: 'Serves /metrics, /live and /ready, on 127.0.0.1 unless told.' },
} as const;

type Flags = Partial<FlagValues<typeof operationFlags>>;

export interface Operation extends StartOptions {
  readonly workers?: number;
  readonly stateUrl?: string;
  readonly monitoring?: { readonly host?: string; readonly port: number };
}

function parseCount(flags: Flags, name: keyof Flags): number | undefined {
  const text = flags[name];
  if (text === undefined) return undefined;
  if (!/^[1-9]\d{0,2}$/.test(text)) throw new UsageError(`--${name} cannot be "${text}": expected 1 to 999.`);
  return Number(text);
}

function parseAddress(text: string): Operation['monitoring'] {
  const [, host, port] = /^(?:\[?(.+?)\]?:)?(\d{1,5})$/.exec(text) ?? [];
  if (!port || Number(port) > 65_535)
    throw new UsageError(
      `--metrics-port cannot be "${text}": expected a port, or one after a host, as in 0.0.0.0:9464.`,
    );
  return { host, port: Number(port) };
}

export function stateUrlFrom(flags: Flags): string | undefined {
  const url = flags['state-store'] ?? (process.env.HEADRACE_STATE_STORE?.trim() || undefined);
  if (url !== undefined && !/^postgres(ql)?:\/\//.test(url))
    throw new UsageError('The state store must be a URL that starts with postgres://.');
  return url;
}

export function operationFrom(flags: Flags): Operation {
  const [directory, maxAttempts] = [flags['dead-letter'], parseCount(flags, 'max-attempts')];
  if (maxAttempts && !directory) throw new UsageError('--max-attempts needs --dead-letter DIR.');
  return {
    concurrency: parseCount(flags, 'concurrency'),
    workers: parseCount(flags, 'workers'),
    stateUrl: stateUrlFrom(flags),
    deadLetter: directory ? { directory, maxAttempts } : undefined,
    monitoring: flags['metrics-port'] === undefined ? undefined : parseAddress(flags['metrics-port']),
  };
}
