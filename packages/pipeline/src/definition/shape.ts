// The keys of a definition. The reader and the JSON Schema both come from here.
import { LOG_LEVELS } from '@headrace/sdk';
import {
  code,
  flag,
  integer,
  list,
  map,
  nifiText,
  oneOf,
  record,
  required,
  SCALAR,
  text,
  unread,
} from '../fields/index.ts';
import type { Field, Values } from '../fields/index.ts';
import type { TypedItem } from './typed-item.ts';

const reference = (name: string): ReturnType<typeof unread> => unread({ $ref: `#/definitions/${name}` });

const chainFields = { processors: list(reference('processor')), sink: reference('sink') };

/** The long form of a route's target. */
export const link = record({ to: required(nifiText), port: nifiText, name: nifiText, expiration: nifiText });

export const branch = record(chainFields);

export const handler = record({ handler: required(code) });

const common = { name: nifiText, id: nifiText, comments: nifiText };

export const serviceSettings = record({ ...common, bundle: nifiText, sensitive: list(nifiText) });

export const taskSettings = record({ ...serviceSettings.fields, disabled: flag, schedule: nifiText });

export const stepSettings = record({
  ...taskSettings.fields,
  cron: nifiText,
  penalty: nifiText,
  yield: nifiText,
  retry: record({
    relationships: required(list(nifiText)),
    count: integer(),
    backoff: oneOf(['penalize', 'yield']),
    maxBackoff: nifiText,
  }),
  to: list(reference('target')),
  routes: map(list(reference('target'))),
  onError: reference('onError'),
});

export type Step = TypedItem<Values<typeof stepSettings.fields>>;

export type GroupBody = Values<typeof groupBody.fields>;

export const groupBody = record({
  parameterContext: nifiText,
  variables: map(nifiText),
  concurrency: oneOf(['SINGLE_FLOWFILE_PER_NODE', 'SINGLE_BATCH_PER_NODE']),
  batchOutput: flag,
  versioned: record({
    url: nifiText,
    bucketId: required(nifiText),
    flowId: required(nifiText),
    version: required(nifiText),
  }),
  resources: list(reference('service')),
  source: reference('source'),
  ...chainFields,
  sinks: list(reference('sink')),
  onError: reference('onError'),
  steps: list(reference('processor')),
});

const remotePorts = list(
  record({
    ...common,
    name: required(nifiText),
    targetId: nifiText,
    compressed: flag,
    batch: record({ count: integer(), size: nifiText, duration: nifiText }),
  }),
);

/** The steps that are neither operators nor processors. */
export const structures = {
  input: record({ remoteAccess: flag }),
  output: record({ remoteAccess: flag, failure: flag }),
  funnel: record({}),
  group: groupBody,
  'remote-group': record({
    urls: list(nifiText),
    transport: oneOf(['RAW', 'HTTP']),
    timeout: nifiText,
    proxy: record({ host: required(nifiText), port: integer(), user: nifiText }),
    inputs: remotePorts,
    outputs: remotePorts,
  }),
};

export const parameterSettings = record({ value: unread(SCALAR), sensitive: flag, description: nifiText });

const parameters = map(unread({ anyOf: [SCALAR, parameterSettings.schema] }));

const level = oneOf([...LOG_LEVELS, 'off']);

const version: Field<string> = { ...oneOf(['1']), schema: { anyOf: [{ const: 1 }, { type: 'string' }] } };

export const definition = record({
  $schema: unread({ type: 'string' }),
  version: required(version),
  name: required(text),
  comments: nifiText,
  /** The release that NiFi's own components are written for, where that changes what a setting means. */
  nifi: nifiText,
  logging: record({ globalLevel: level, loggers: map(level) }),
  parameters,
  parameterContexts: map(record({ inherits: list(nifiText), parameters })),
  externalServices: map(nifiText),
  reportingTasks: list(reference('reportingTask')),
  ...groupBody.fields,
});
