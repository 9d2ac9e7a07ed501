import type { Flow, Parameter, ParameterContext } from '../flow.ts';
import { allGroups } from '../groups.ts';
import type { JsonObject } from '../read/fields.ts';
import { type Describe, exported, type ExportOptions, isSensitive, isWithheld } from './component.ts';
import { groupJson } from './group.ts';
import { uuidFor } from './identifiers.ts';

/**
 * A flow definition that NiFi imports, ready for `JSON.stringify`. Components without a position are laid out.
 * Unless told otherwise, it holds no sensitive value: tell the user what `omissions` returns.
 */
export function flowToJson(flow: Flow, describe: Describe = () => undefined, options: ExportOptions = {}): JsonObject {
  const external = Object.entries(flow.externalServices ?? {}).map(([id, name]) => ({ identifier: uuidFor(id), name }));
  return {
    flowEncodingVersion: '1.0',
    flowContents: {
      ...groupJson(flow, [flow.root], describe, flow.root.position ?? { x: 0, y: 0 }, options),
      name: flow.name,
    },
    parameterContexts: Object.fromEntries(
      flow.parameterContexts.map((context) => [context.name, contextJson(context, options)]),
    ),
    externalControllerServices: Object.fromEntries(external.map((service) => [service.identifier, service])),
    parameterProviders: {},
  };
}

const isSensitiveParameter = ({ sensitive, value }: Parameter): boolean =>
  sensitive ?? typeof (value ?? '') !== 'string';

const contextJson = ({ name, parameters, inherits }: ParameterContext, options: ExportOptions): JsonObject => ({
  name,
  componentType: 'PARAMETER_CONTEXT',
  inheritedParameterContexts: inherits,
  parameters: parameters.map((parameter) => ({
    name: parameter.name,
    description: parameter.description ?? '',
    sensitive: isSensitiveParameter(parameter),
    value: exported(parameter.value, isSensitiveParameter(parameter), options),
  })),
});

/** What will be missing once NiFi 2 has imported `flowToJson(flow)`, a sentence each. */
export function omissions(
  flow: Flow,
  describe: Describe = () => undefined,
  { withSecrets }: ExportOptions = {},
): string[] {
  const groups = allGroups(flow.root);
  const properties = groups
    .flatMap(({ processors, services }) => [...processors, ...services])
    .flatMap((component) =>
      Object.entries(component.properties)
        .filter(([name, value]) => isWithheld(value, isSensitive(component, name, describe(component.type))))
        .map(([name]) => `"${name}" of "${component.name}"`),
    );
  const parameters = flow.parameterContexts
    .flatMap((context) => context.parameters)
    .filter((parameter) => isWithheld(parameter.value, isSensitiveParameter(parameter)))
    .map(({ name }) => `the parameter "${name}"`);
  return [
    ...(withSecrets ? [] : [...properties, ...parameters]).map(
      (what) => `The value of ${what} is sensitive and is left out. Enter it in NiFi.`,
    ),
    ...(flow.reportingTasks ?? []).map(
      ({ name }) => `A flow definition cannot hold the reporting task "${name}". Add it in NiFi.`,
    ),
    ...groups
      .filter(({ variables = {} }) => Object.keys(variables).length > 0)
      .map(({ name }) => `NiFi 2 ignores the variables of "${name}". Turn them into parameters.`),
  ];
}
