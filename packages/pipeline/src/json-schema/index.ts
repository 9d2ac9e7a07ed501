import { simpleName, type ComponentDefinition, type ComponentKind, type Property } from '@headrace/sdk';
import {
  branch,
  definition,
  handler,
  link,
  serviceSettings,
  stepSettings,
  structures,
  taskSettings,
} from '../definition/shape.ts';
import { SCALAR, type JsonSchema } from '../fields/index.ts';
import type { Role } from '../operator.ts';
import { operators } from '../operators/index.ts';

type Schemas = Record<string, unknown>;

const reference = (name: string): JsonSchema => ({ $ref: `#/definitions/${name}` });

/** Choices are only suggested: the engine also takes their display names, in any case. */
function propertySchema({ description, choices, default: standard }: Property): JsonSchema {
  return { ...reference('value'), description, default: standard, examples: choices && Object.keys(choices) };
}

function componentSchema({ summary, properties }: ComponentDefinition): JsonSchema {
  return {
    description: summary,
    type: ['object', 'null'],
    properties: Object.fromEntries(Object.values(properties).map((each) => [each.name, propertySchema(each)])),
    // Dynamic properties, and the names of earlier releases.
    additionalProperties: reference('value'),
  };
}

/** The JSON Schema of a definition, for editors. */
export function pipelineSchema(components: readonly ComponentDefinition[]): JsonSchema {
  const ofKind = (kind: ComponentKind): JsonSchema => ({
    properties: Object.fromEntries(
      components.filter((each) => each.kind === kind).map((each) => [simpleName(each.type), componentSchema(each)]),
    ),
  });
  const item = (settings: JsonSchema, types: string, own: Schemas = {}): JsonSchema => ({
    type: ['object', 'string'],
    allOf: [reference(types)],
    properties: { ...(settings.properties as Schemas), ...own },
    patternProperties: { '^[A-Z]|\\.': { type: ['object', 'null'] } },
    additionalProperties: false,
  });
  const step = (role: Role): JsonSchema =>
    item(stepSettings.schema, 'processorTypes', {
      ...Object.fromEntries(Object.keys(structures).map((name) => [name, reference(name)])),
      ...Object.fromEntries(operators.filter((each) => each.role === role).map(({ name, schema }) => [name, schema])),
    });
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Headrace pipeline',
    ...definition.schema,
    type: 'object',
    required: ['version', 'name'],
    definitions: {
      value: { type: [...(SCALAR.type as string[]), 'null'] },
      source: step('source'),
      processor: step('processor'),
      sink: step('sink'),
      service: item(serviceSettings.schema, 'serviceTypes'),
      reportingTask: item(taskSettings.schema, 'reportingTaskTypes'),
      target: { anyOf: [SCALAR, link.schema, branch.schema] },
      onError: { anyOf: [reference('target'), handler.schema] },
      ...Object.fromEntries(Object.entries(structures).map(([name, { schema }]) => [name, schema])),
      processorTypes: ofKind('processor'),
      serviceTypes: ofKind('service'),
      reportingTaskTypes: ofKind('reporting-task'),
    },
  };
}
