import { simpleName } from '@headrace/sdk';
import { ANNOTATION_DATA, type Component, type Element, type Processor, type ReportingTaskSpec } from '../flow.ts';
import type { Fields } from './fields.ts';
import type { Entry, ServiceScope } from './outline.ts';
import { defined, isEncrypted, sensitiveValue } from './values.ts';

export function readElement({ id, fields }: Entry, defaultName: string): Element {
  const position = fields.child('position');
  return defined({
    id,
    name: fields.filled('name') ?? defaultName,
    comments: fields.filled('comments'),
    position: position && { x: position.number('x') ?? 0, y: position.number('y') ?? 0 },
    place: fields.place,
  });
}

function readProperties(fields: Fields, services: ServiceScope): Pick<Component, 'properties' | 'sensitive'> {
  const values = fields.child('properties');
  const descriptors = fields.child('propertyDescriptors');
  const properties = new Map<string, Component['properties'][string]>();
  const sensitive: string[] = [];
  for (const name of values?.keys ?? []) {
    const value = values!.text(name);
    const descriptor = descriptors?.child(name);
    if (descriptor?.flag('sensitive') ?? isEncrypted(value)) {
      sensitive.push(name);
      properties.set(name, sensitiveValue(value));
    } else if (value === undefined || descriptor?.flag('identifiesControllerService') === false) {
      properties.set(name, value ?? null);
    } else properties.set(name, services.get(value) ?? value);
  }
  const annotationData = fields.filled('annotationData');
  if (annotationData) properties.set(ANNOTATION_DATA, annotationData);
  return { properties: Object.fromEntries(properties), sensitive: sensitive.length > 0 ? sensitive : undefined };
}

/** Never disabled: NiFi marks every service so on export, and enables them all when it runs the flow. */
export function readService(entry: Entry, services: ServiceScope): Component {
  const type = entry.fields.required('type');
  const bundle = entry.fields.child('bundle');
  return defined({
    ...readElement(entry, simpleName(type)),
    type,
    bundle: bundle && {
      group: bundle.text('group') ?? 'default',
      artifact: bundle.text('artifact') ?? 'unknown',
      version: bundle.text('version') ?? 'unversioned',
    },
    ...readProperties(entry.fields, services),
  });
}

function readScheduled(entry: Entry, services: ServiceScope): Component {
  const component = readService(entry, services);
  return entry.fields.text('scheduledState') === 'DISABLED' ? { ...component, disabled: true } : component;
}

export function readProcessor(entry: Entry, services: ServiceScope): Processor {
  const { fields } = entry;
  return defined({
    ...readScheduled(entry, services),
    autoTerminated: [...new Set(fields.texts('autoTerminatedRelationships'))],
    schedule: readSchedule(fields),
    penaltyDuration: fields.filled('penaltyDuration'),
    yieldDuration: fields.filled('yieldDuration'),
    retry: readRetry(fields),
  });
}

function readSchedule(fields: Fields): Processor['schedule'] {
  const period = fields.filled('schedulingPeriod');
  if (period === undefined) return undefined;
  return fields.text('schedulingStrategy') === 'CRON_DRIVEN' ? { cron: period } : { period };
}

function readRetry(fields: Fields): Processor['retry'] {
  const relationships = [...new Set(fields.texts('retriedRelationships'))];
  if (relationships.length === 0) return undefined;
  const mechanism = fields.choice('backoffMechanism', ['PENALIZE_FLOWFILE', 'YIELD_PROCESSOR']);
  return defined({
    relationships,
    count: fields.number('retryCount'),
    backoff: mechanism && (mechanism === 'YIELD_PROCESSOR' ? ('yield' as const) : ('penalize' as const)),
    maxBackoff: fields.filled('maxBackoffPeriod'),
  });
}

export const readReportingTask = (entry: Entry, services: ServiceScope): ReportingTaskSpec => ({
  ...readScheduled(entry, services),
  frequency: entry.fields.filled('schedulingPeriod') ?? '5 mins',
});
