import { ConfigurationError } from '@headrace/sdk';

export interface ParameterOverride {
  /** Absent means every context. */
  readonly context?: string;
  readonly name: string;
  readonly value: string;
}

const unescapeColons = (text: string): string => text.replaceAll('\\:', ':');

/** Reads the argument of `-p`: `[context:]name=value`, where `\:` is a colon within the context or the name. */
export function parseParameterOverride(text: string): ParameterOverride {
  const equals = text.indexOf('=');
  // Without an "=", the text may be a password that the shell split off, so it is not quoted.
  if (equals < 0) throw usageError('A -p argument has no "="');
  const target = text.slice(0, equals);
  const colon = target.search(/(?<!\\):/);
  const name = unescapeColons(target.slice(colon + 1));
  if (name.trim() === '') throw usageError(`-p "${target}=…" names no parameter`);
  const value = text.slice(equals + 1);
  return colon > 0 ? { context: unescapeColons(target.slice(0, colon)), name, value } : { name, value };
}

const usageError = (fault: string): ConfigurationError =>
  ConfigurationError.of('invalid-configuration', `${fault}. Write -p "name=value" or -p "context:name=value".`);
