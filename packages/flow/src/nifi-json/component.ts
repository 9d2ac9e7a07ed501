import { redact, reveal, type Secret } from '@headrace/sdk';
import { DEFAULTS } from '../defaults.ts';
import { ANNOTATION_DATA, type BundleCoordinates, type Component, type Processor } from '../flow.ts';
import type { JsonObject } from '../read/fields.ts';
import { isParameterReference } from '../read/values.ts';

/** What NiFi must be told about a type, and a Flow does not say. */
export interface TypeDescription {
  /** The class name, if the flow may use a simple one. */
  readonly type?: string;
  /** For a component that names no bundle. */
  readonly bundle?: BundleCoordinates;
  readonly refersToService?: (property: string) => boolean | undefined;
  readonly isSensitive?: (property: string) => boolean;
}

/** Undefined for a type that the caller does not know. Its properties then refer to services only by identifier. */
export type Describe = (type: string) => TypeDescription | undefined;

export interface ExportOptions {
  /** Writes sensitive values in clear text. */
  readonly withSecrets?: boolean;
}

/** The identifier in the file of the service that `reference` stands for, by identifier or, if allowed, by name. */
export type ResolveService = (reference: string, byName: boolean) => string | undefined;

/** When NiFi lacks a bundle, it takes the only one that has the type. */
const ANY_BUNDLE: BundleCoordinates = { group: 'default', artifact: 'unknown', version: 'unversioned' };

type Value = string | Secret | null;

/** One that comes from a parameter or an expression is not in the text. */
const isUrlWithPassword = (text: string): boolean =>
  text.includes('://') && !/[$#]\{|\n/.test(text) && /:\*{8}@|=\*{8}/.test(redact(text));

/** A definition holds no sensitive value, just as one that NiFi exports. A reference to a parameter is not one. */
export const isWithheld = (value: Value, marked: boolean): boolean =>
  value !== null &&
  (marked || typeof value !== 'string' || isUrlWithPassword(value)) &&
  reveal(value) !== '' &&
  !isParameterReference(reveal(value));

export const exported = (value: Value, marked: boolean, { withSecrets }: ExportOptions): string | null =>
  value === null || (!withSecrets && isWithheld(value, marked)) ? null : reveal(value);

export const isSensitive = (component: Component, name: string, description: TypeDescription | undefined): boolean =>
  Boolean(component.sensitive?.includes(name) || description?.isSensitive?.(name)) ||
  typeof (component.properties[name] ?? '') !== 'string';

export function componentJson(
  component: Component,
  describe: Describe,
  resolveService: ResolveService,
  options: ExportOptions,
): JsonObject {
  const description = describe(component.type);
  const { [ANNOTATION_DATA]: annotationData = null, ...written } = component.properties;
  const properties = Object.entries(written).map(([name, value]) => {
    const sensitive = isSensitive(component, name, description);
    const text = exported(value, sensitive, options);
    const refers = description?.refersToService?.(name);
    const service = text === null || refers === false ? undefined : resolveService(text, refers === true);
    const identifiesControllerService = refers ?? service !== undefined;
    return {
      name,
      value: service ?? text,
      descriptor: { name, displayName: name, identifiesControllerService, sensitive },
    };
  });
  return {
    type: description?.type ?? component.type,
    bundle: component.bundle ?? description?.bundle ?? ANY_BUNDLE,
    properties: Object.fromEntries(properties.map(({ name, value }) => [name, value])),
    propertyDescriptors: Object.fromEntries(properties.map(({ name, descriptor }) => [name, descriptor])),
    annotationData: exported(annotationData, false, options) ?? undefined,
    scheduledState: component.disabled ? 'DISABLED' : 'ENABLED',
    bulletinLevel: 'WARN',
  };
}

export function schedulingJson({ schedule = { period: DEFAULTS.period }, retry, ...processor }: Processor): JsonObject {
  return {
    autoTerminatedRelationships: processor.autoTerminated,
    schedulingStrategy: 'cron' in schedule ? 'CRON_DRIVEN' : 'TIMER_DRIVEN',
    schedulingPeriod: 'cron' in schedule ? schedule.cron : schedule.period,
    penaltyDuration: processor.penaltyDuration ?? DEFAULTS.penaltyDuration,
    yieldDuration: processor.yieldDuration ?? DEFAULTS.yieldDuration,
    retriedRelationships: retry?.relationships ?? [],
    retryCount: retry?.count ?? DEFAULTS.retryCount,
    backoffMechanism: retry?.backoff === 'yield' ? 'YIELD_PROCESSOR' : 'PENALIZE_FLOWFILE',
    maxBackoffPeriod: retry?.maxBackoff ?? DEFAULTS.maxBackoff,
    executionNode: 'ALL',
    concurrentlySchedulableTaskCount: 1,
    runDurationMillis: 0,
    style: {},
  };
}
