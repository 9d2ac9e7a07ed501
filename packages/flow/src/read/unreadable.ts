import { ConfigurationError, type Place } from '@headrace/sdk';

export function unreadable(message: string, place: Place, cause?: unknown): ConfigurationError {
  return new ConfigurationError([{ ...place, severity: 'error', code: 'unreadable-flow', message }], { cause });
}

export const FORMATS = 'a NiFi flow definition, registry snapshot, flow.json, flow.xml or template';
