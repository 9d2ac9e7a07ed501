import { parseDuration, reveal, type Secret } from '@headrace/sdk';
import { DEFAULTS } from '../defaults.ts';
import type {
  Component,
  Connection,
  Group,
  ParameterContext,
  Port,
  Processor,
  RemoteGroup,
  RemotePort,
} from '../flow.ts';
import type { FieldChange } from './change.ts';

/** One thing that is set on an element. */
export interface Field {
  readonly section: FieldChange['section'];
  readonly name: string;
  readonly text: string;
  /** Equal for texts that mean the same, such as `60 sec` and `1 min`. */
  readonly meaning: string;
  readonly sensitive?: boolean;
  /** It has the value that it would have anyway. */
  readonly isDefault?: boolean;
}

/** A flow need not say which values are sensitive, so names that suggest it count too. */
export const SECRET_NAME =
  /passw(or)?d|passphrase|jaas|(pwd|secret|token|authorization|(api|access|account|private|secret)[ ._-]?key)$/i;

export function setting(
  name: string,
  value: string | number | boolean | undefined,
  standard?: string | number,
): Field[] {
  const text = String(value || value === 0 ? value : (standard ?? ''));
  return text === '' ? [] : [{ section: 'setting', name, text, meaning: text, isDefault: text === String(standard) }];
}

function lengthOf(period: string): string {
  try {
    return String(parseDuration(period));
  } catch {
    // A parameter reference, or a fault that is for validation to report.
    return period;
  }
}

export function period(name: string, value: string | undefined, standard = ''): Field[] {
  return setting(name, value, standard).map((field) => {
    const meaning = lengthOf(field.text);
    return { ...field, meaning, isDefault: standard !== '' && meaning === lengthOf(standard) };
  });
}

const unordered = (name: string, values: readonly string[]): Field[] => setting(name, values.toSorted().join(', '));

function value(section: Field['section'], name: string, written: string | Secret | null, marked = false): Field[] {
  if (written === null) return [];
  const text = reveal(written);
  return [{ section, name, text, meaning: text, sensitive: marked || text !== written || SECRET_NAME.test(name) }];
}

export const componentFields = ({ properties, sensitive, disabled }: Component): Field[] => [
  ...setting('disabled', disabled),
  ...Object.entries(properties).flatMap(([name, written]) =>
    value('property', name, written, sensitive?.includes(name)),
  ),
];

export const processorFields = ({ schedule, retry, ...processor }: Processor): Field[] => [
  ...componentFields(processor),
  ...unordered('auto-terminated', processor.autoTerminated),
  ...(schedule && 'cron' in schedule
    ? setting('schedule', `cron ${schedule.cron}`)
    : period('schedule', schedule?.period, DEFAULTS.period)),
  ...period('penalty', processor.penaltyDuration, DEFAULTS.penaltyDuration),
  ...period('yield', processor.yieldDuration, DEFAULTS.yieldDuration),
  ...(retry?.relationships.length
    ? [
        ...unordered('retried', retry.relationships),
        ...setting('retry count', retry.count, DEFAULTS.retryCount),
        ...setting('retry backoff', retry.backoff, 'penalize'),
        ...period('longest retry backoff', retry.maxBackoff, DEFAULTS.maxBackoff),
      ]
    : []),
];

export const portFields = (port: Port): Field[] => [
  ...setting('failure port', port.failure),
  ...setting('remote access', port.remoteAccess),
];

export const groupFields = ({ variables = {}, versioned, ...group }: Group): Field[] => [
  ...setting('parameter context', group.parameterContext),
  ...setting('concurrency', group.concurrency),
  ...setting('batch output', group.batchOutput),
  ...setting('registry flow', versioned && `${versioned.bucketId}/${versioned.flowId}`),
  ...setting('registry version', versioned?.version),
  ...Object.entries(variables).flatMap(([name, text]) => value('variable', name, text)),
];

export const remoteGroupFields = ({ proxy, ...remote }: RemoteGroup): Field[] => [
  ...unordered('URLs', remote.urls),
  ...setting('transport', remote.transport, DEFAULTS.transport),
  ...period('timeout', remote.timeout, DEFAULTS.remoteTimeout),
  ...setting('proxy host', proxy?.host),
  ...setting('proxy port', proxy?.port),
  ...setting('proxy user', proxy?.user),
];

export const remotePortFields = ({ targetId, compressed, batch }: RemotePort): Field[] => [
  ...setting('remote identifier', targetId),
  ...setting('compressed', compressed),
  ...setting('batch count', batch?.count),
  ...setting('batch size', batch?.size),
  ...period('batch duration', batch?.duration),
];

export const contextFields = ({ inherits, parameters }: ParameterContext): Field[] => [
  ...setting('inherits', inherits.join(', ')),
  ...unordered(
    'sensitive',
    parameters.filter(({ sensitive }) => sensitive).map(({ name }) => name),
  ),
  // One without a value is declared all the same, and so can be set from outside.
  ...unordered(
    'without a value',
    parameters.filter((each) => each.value === null).map(({ name }) => name),
  ),
  ...parameters.flatMap((each) => value('parameter', each.name, each.value, each.sensitive)),
];

/** All connections between the same two ends count as one. A relationship that is there twice makes a copy. */
export function connectionFields(connections: readonly Connection[]): Field[] {
  const unlabelled = connections.filter(({ relationships }) => relationships.length === 0).length;
  const expirations = connections.flatMap(({ expiration, relationships }) => {
    const [field] = period('expiration', expiration, DEFAULTS.expiration);
    return field!.isDefault
      ? []
      : (relationships.length > 0 ? relationships : ['']).map((name) => ({
          ...field!,
          name: name ? `expiration of ${name}` : 'expiration',
        }));
  });
  return [
    ...unordered(
      'relationships',
      connections.flatMap(({ relationships }) => relationships),
    ),
    ...setting('copies', unlabelled > 1 && unlabelled),
    ...unordered('name', [...new Set(connections.flatMap(({ name }) => name || []))]),
    ...expirations,
  ];
}
