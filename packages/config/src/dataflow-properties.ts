import { ConfigurationError, parseDataSize, parseDuration, type Place, type Problem } from '@headrace/sdk';
import { type Environment, parseDataflowEntries } from './dataflow-entries.ts';
import { PREFIX } from './keys.ts';
import { readText } from './read-text.ts';
import { parseBoolean, parseHttpUrl, Settings } from './settings.ts';

export interface DataflowConfig {
  /** Absent only when there is an error among the problems. */
  readonly source?: FlowSource;
  readonly name?: string;
  readonly failurePorts: readonly { readonly name: string; readonly place: Place }[];
  /** `time` is in milliseconds. Absent is unlimited. */
  readonly thresholds: { readonly flowFiles?: number; readonly bytes?: number; readonly time?: number };
  readonly parameters: readonly ParameterSetting[];
  readonly reportingTasks: readonly ReportingTaskConfig[];
  /** In the order of the file: earlier ones win. */
  readonly parameterProviders: readonly ComponentConfig[];
}

export type FlowSource = { readonly place: Place } & (
  | { readonly kind: 'file'; readonly file: string }
  | { readonly kind: 'url'; readonly url: string; readonly useSslContext: boolean }
  | { readonly kind: 'inline'; readonly contents: string }
  | {
      readonly kind: 'registry';
      readonly url: string;
      readonly bucketId: string;
      readonly flowId: string;
      /** Absent is the latest. */
      readonly version?: number;
    }
);

export interface ParameterSetting {
  readonly context: string;
  readonly name: string;
  readonly value: string;
  readonly place: Place;
}

export interface ComponentConfig {
  /** The key that ties its lines together. */
  readonly id: string;
  readonly name: string;
  readonly type: string;
  readonly bundle?: { readonly group: string; readonly artifact: string; readonly version: string };
  /** Whole, with any trailing comment: only the property's definition can tell whether a `#` starts one. */
  readonly properties: Readonly<Record<string, string>>;
  readonly place: Place;
}

export interface ReportingTaskConfig extends ComponentConfig {
  /** A valid time period, such as `30 sec`. */
  readonly frequency: string;
}

/** Reads NiFi Stateless's dataflow file. Throws a `ConfigurationError` only if the file cannot be read. */
export function readDataflowProperties(
  file: string,
  env: Environment,
): { config: DataflowConfig; problems: Problem[] } {
  const text = readText(file);
  if (/^\s*[{<]/.test(text)) {
    const message = `This is JSON or XML, not a properties file. Name a flow in one, with ${PREFIX}flow.snapshot.file.`;
    throw ConfigurationError.of('invalid-configuration', message, { file });
  }
  const { entries, strayLines, unset } = parseDataflowEntries(text, file, env);
  const settings = new Settings(file, entries);
  // The line is not quoted, as it may be the rest of a password.
  for (const place of strayLines) {
    settings.report(place, 'This line has no "=" and is skipped. A value cannot continue on a second line.', 'warning');
  }
  // NiFi's stock file has a misspelt key, which does no harm until its variable is set.
  settings.checkKeys('dataflow', unset);
  const config: DataflowConfig = {
    source: readSource(settings),
    name: settings.text('flow.name'),
    failurePorts: (settings.text('failure.port.names') ?? '')
      .split(',')
      .map((name) => ({ name: name.trim(), place: settings.place('failure.port.names') }))
      .filter(({ name }) => name !== ''),
    thresholds: {
      flowFiles: settings.parsed('transaction.thresholds.flowfiles', parseCount),
      bytes: settings.parsed('transaction.thresholds.bytes', parseDataSize),
      time: settings.parsed('transaction.thresholds.time', parseDuration),
    },
    parameters: readParameters(settings),
    reportingTasks: readComponents(settings, 'reporting.task.').flatMap((task) => withFrequency(settings, task)),
    parameterProviders: readComponents(settings, 'parameter.provider.').map((provider) => {
      const secret = settings.text(`parameter.provider.${provider.id}.default-secret-name`);
      return secret ? { ...provider, properties: { 'default-secret-name': secret, ...provider.properties } } : provider;
    }),
  };
  return { config, problems: settings.problems };
}

function parseCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new Error('expected a whole number, such as 1000');
  return Number(text);
}

/** In order of precedence. */
const SOURCE_KEYS = ['flow.snapshot.file', 'flow.snapshot.url', 'flow.snapshot.contents', 'registry.url'] as const;

function readSource(settings: Settings): FlowSource | undefined {
  const useSslContext = settings.parsed('flow.snapshot.url.use.ssl.context', parseBoolean) ?? false;
  const [key, ...unused] = SOURCE_KEYS.filter((candidate) => settings.text(candidate));
  if (key === undefined) {
    const choices = SOURCE_KEYS.map((choice) => PREFIX + choice).join(', ');
    settings.report(settings.place(SOURCE_KEYS[0]), `No flow is given. Set one of ${choices}.`);
    return undefined;
  }
  for (const other of unused) {
    settings.report(settings.place(other), `${PREFIX}${other} is not used, as ${PREFIX}${key} is set.`, 'warning');
  }
  const place = settings.place(key);
  if (key === 'flow.snapshot.file') return { kind: 'file', file: settings.text(key)!, place };
  if (key === 'flow.snapshot.contents') return { kind: 'inline', contents: settings.text(key)!, place };
  const url = settings.parsed(key, parseHttpUrl);
  if (key === 'flow.snapshot.url') return url ? { kind: 'url', url, useSslContext, place } : undefined;

  settings.require(
    ['flow.bucketId', 'flow.id'],
    place,
    'a flow in a registry is found by its bucket and its identifier',
  );
  const [bucketId, flowId] = [settings.parsed('flow.bucketId', String), settings.parsed('flow.id', String)];
  // NiFi takes -1 for the latest version.
  const version = settings.parsed('flow.version', (text) => (text === '-1' ? undefined : parseCount(text)));
  return url && bucketId && flowId ? { kind: 'registry', url, bucketId, flowId, version, place } : undefined;
}

function readParameters(settings: Settings): ParameterSetting[] {
  return settings.under('parameters.').flatMap(({ key, value, place }) => {
    const dot = key.indexOf('.');
    if (dot < 0) return [];
    const [id, name] = [key.slice(0, dot), key.slice(dot + 1)];
    if (value.trim() !== '' && value !== value.trim()) {
      settings.report(place, `The value of "${name}" starts or ends with white space, which is kept.`, 'warning');
    }
    return [{ context: settings.text(`parameters.${id}`) ?? id, name, value, place }];
  });
}

function parseBundle(text: string): ComponentConfig['bundle'] {
  const [group, artifact, version, ...rest] = text.split(':').map((part) => part.trim());
  if (!group || !artifact || !version || rest.length > 0) throw new Error('expected group:artifact:version');
  return { group, artifact, version };
}

function readComponents(settings: Settings, start: string): ComponentConfig[] {
  return settings.sections(start).flatMap(({ id, place }) => {
    const key = start + id;
    settings.require([`${key}.type`], place, 'it says which component to use');
    const type = settings.parsed(`${key}.type`, String);
    const bundle = settings.parsed(`${key}.bundle`, parseBundle);
    const properties = Object.fromEntries(
      settings.under(`${key}.properties.`).map((entry) => [entry.key, entry.value]),
    );
    return type ? [{ id, name: settings.text(`${key}.name`) ?? id, type, bundle, properties, place }] : [];
  });
}

function withFrequency(settings: Settings, task: ComponentConfig): ReportingTaskConfig[] {
  const key = `reporting.task.${task.id}.frequency`;
  settings.require([key], task.place, 'it says how often the task runs, such as "30 sec"');
  const frequency = settings.parsed(key, (text) => {
    if (parseDuration(text) === 0) throw new Error('expected a time period above zero');
    return text;
  });
  return frequency ? [{ ...task, frequency }] : [];
}
