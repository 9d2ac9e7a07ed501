import { serviceType, type FlowFile, type Transaction } from '@headrace/sdk';
import type { Awaitable } from '../steps/awaitable.ts';
import type { Value } from '../values/value.ts';

/** What to look for, by key name. Most services have one key, named `key`. */
export type Coordinates = Readonly<Record<string, Value>>;

export interface LookupScope {
  /** For properties with expressions. */
  readonly flowFile: FlowFile;
  readonly transaction: Transaction;
}

export interface LookupService {
  readonly requiredKeys: readonly string[];
  /**
   * Text or a `RecordValue`, as a rule; undefined if there is no match. It throws if it cannot tell, and makes no
   * promise for what it has in memory.
   */
  lookup(coordinates: Coordinates, scope: LookupScope): Awaitable<Value | undefined>;
}

/** Every lookup service provides this, and one of the next two as well if all its answers are of that kind. */
export const LookupService = serviceType<LookupService>('org.apache.nifi.lookup.LookupService');
export const StringLookupService = serviceType<LookupService>('org.apache.nifi.lookup.StringLookupService');
export const RecordLookupService = serviceType<LookupService>('org.apache.nifi.lookup.RecordLookupService');
