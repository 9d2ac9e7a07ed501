import { isArrayValue, isMapValue, Moment, RecordValue, type Value } from '@headrace/records';

/** Text that differs for values that differ, however they are nested. */
export function exactText(value: Value): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (isArrayValue(value)) return `[${value.map(exactText).join()}]`;
  if (value instanceof Uint8Array) return `<${Buffer.from(value).toString('base64')}>`;
  if (value instanceof RecordValue) return exactText(new Map(value.entries().filter(([, item]) => item !== null)));
  if (isMapValue(value)) return `{${[...value].map(exactText).sort().join()}}`;
  return value instanceof Moment ? `@${value.epochMillis}.${value.nanos}` : String(value);
}
