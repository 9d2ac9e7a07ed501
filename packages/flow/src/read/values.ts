import { Secret } from '@headrace/sdk';

/** Only the NiFi that wrote such a value has the key to it. */
export const isEncrypted = (value: string | undefined): boolean =>
  value !== undefined && /^enc\{[\w+/=]*\}$/.test(value);

export const isParameterReference = (value: string): boolean => /^#\{[^{}]+\}$/.test(value);

/** NiFi's REST API puts asterisks in place of a value that it keeps back. */
export function sensitiveValue(value: string | undefined): string | Secret | null {
  if (value === undefined || value === '********' || isEncrypted(value)) return null;
  return value === '' || isParameterReference(value) ? value : new Secret(value);
}

/** Leaves out undefined members, so that equal flows are equal data. */
export function defined<T extends object>(object: T): T {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T;
}
