import { existsSync } from 'node:fs';
import { parseParameterOverride } from '@headrace/config';
import { UsageError, type LogOptions } from '@headrace/engine';
import { describeError, didYouMean, LOG_LEVELS, parseDuration, Secret, type LogLevel } from '@headrace/sdk';
import type { LoadOptions, PropertyOverride } from 'headrace';
import { parsePairs, type FlagValues } from './command.ts';
import { switchToJsonLogs } from './terminal.ts';

const workDirectoryFlags = {
  'work-dir': { value: 'DIR', help: 'Where state and parked data are kept (./.headrace).' },
  'engine-config': { short: 'e', value: 'FILE', help: "NiFi Stateless's engine properties file." },
} as const;

/** The flags that decide what a flow's file reads as. */
export const readingFlags = {
  config: { short: 'c', value: 'FILE', help: "YAML that fills in a pipeline's settings, or any flow's parameters." },
  configSecure: { short: 'cs', value: 'FILE', help: 'The same, but its strings are secrets, and it wins.' },
  'system-property': { value: 'KEY=VALUE', multiple: true, help: 'A value for expressions and interpolation.' },
  extensions: { value: 'DIR', multiple: true, help: 'A directory that holds extension bundles.' },
  'engine-config': workDirectoryFlags['engine-config'],
} as const;

/** The flags of every command that loads a flow. */
export const flowFlags = {
  parameter: { short: 'p', value: '"[CONTEXT:]NAME=VALUE"', multiple: true, help: 'Sets a parameter.' },
  set: { value: '"COMPONENT:PROPERTY=VALUE"', multiple: true, help: 'Sets a property. VALUE may be env{VARIABLE}.' },
  services: { value: 'FILE', multiple: true, help: 'A flow that holds controller services which this one lacks.' },
  'failure-port': { value: 'NAME', multiple: true, help: 'An output port that rolls the transaction back.' },
  ...readingFlags,
  ...workDirectoryFlags,
  timeout: { value: 'TIME', help: 'Rolls back a transaction that makes no progress for this long (10 min).' },
  'log-level': { value: 'LEVEL', help: 'trace, debug, info (the default), warn, error or off.' },
  'log-format': { value: 'text|json', help: 'With json, each message on stderr is a line of JSON.' },
} as const;

export function readingOptionsFrom(flags: FlagValues<typeof readingFlags>): LoadOptions {
  return {
    config: flags.config ?? ifPresent('/etc/voltsp/configuration.yaml'),
    configSecure: flags.configSecure ?? ifPresent('/etc/voltsp/configurationSecure.yaml'),
    systemProperties: {
      ...javaProperties(process.env.JAVA_OPTS ?? ''),
      ...parsePairs(flags['system-property'], '--system-property'),
    },
    extensionDirectories: flags.extensions,
    engineConfig: flags['engine-config'],
  };
}

export function loadOptionsFrom(flags: FlagValues<typeof flowFlags>): LoadOptions {
  return {
    parameters: flags.parameter.map(parseParameterOverride),
    overrides: flags.set.map(parseOverride),
    services: flags.services,
    failurePorts: flags['failure-port'],
    ...readingOptionsFrom(flags),
    workDirectory: flags['work-dir'],
    timeout: flags.timeout === undefined ? undefined : parseTimeout(flags.timeout),
    log: {
      level: flags['log-level'] === undefined ? undefined : parseLevel(flags['log-level']),
      write: logWriter(flags['log-format']),
    },
  };
}

export const ifPresent = (path: string): string | undefined => (existsSync(path) ? path : undefined);

/** The `-Dkey=value` options among words that are quoted as in a shell. The others are for a JVM. */
function javaProperties(options: string): Record<string, string> {
  const words = options.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return Object.fromEntries(
    words.flatMap((word) => {
      const [, key, value = ''] = /^-D([^=]+)(?:=(.*))?$/s.exec(word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2')) ?? [];
      return key ? [[key, value]] : [];
    }),
  );
}

function parseOverride(text: string): PropertyOverride {
  const [, component, property, value = ''] = /^((?:\\:|[^:=])+):([^=]+)=(.*)$/s.exec(text) ?? [];
  // The text is not quoted, as it may hold a password.
  if (!component || !property)
    throw new UsageError('--set takes "Component:Property=value". Write \\: for a colon in a name.');
  const variable = /^env\{(.+)\}$/.exec(value)?.[1];
  const override = { component: component.replaceAll('\\:', ':'), property };
  if (variable === undefined) return { ...override, value };
  if (process.env[variable] === undefined)
    throw new UsageError(`--set "${component}:${property}" needs the variable ${variable}, which is not set.`);
  return { ...override, value: new Secret(process.env[variable]) };
}

function parseTimeout(text: string): number {
  try {
    const milliseconds = parseDuration(text);
    if (milliseconds === 0) throw new Error('expected more than zero');
    return milliseconds;
  } catch (error) {
    throw new UsageError(`--timeout cannot be "${text}": ${describeError(error)}.`);
  }
}

function parseLevel(text: string): LogLevel | 'off' {
  const levels = [...LOG_LEVELS, 'off'] as const;
  const level = levels.find((name) => name === text.toLowerCase());
  if (!level)
    throw new UsageError(`--log-level cannot be "${text}".${didYouMean(text, levels) || ` Use ${levels.join(', ')}.`}`);
  return level;
}

function logWriter(format = 'text'): LogOptions['write'] {
  if (format !== 'text' && format !== 'json')
    throw new UsageError(`--log-format cannot be "${format}". Use text or json.`);
  return format === 'json' ? switchToJsonLogs() : undefined;
}
