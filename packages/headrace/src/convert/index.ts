import { isCodeReference } from '@headrace/bundle-pipeline/elements';
import { allGroups, type Flow } from '@headrace/flow';
import { diffFlows, type FlowDiff } from '@headrace/flow/diff';
import { flowToJson, omissions, type Describe } from '@headrace/flow/nifi-json';
import { propertyNamed } from '@headrace/pipeline';
import { flowToYaml } from '@headrace/pipeline/to-yaml';
import { ConfigurationError, simpleName } from '@headrace/sdk';
import { catalogFor } from '../catalog.ts';
import { openHost } from '../host.ts';
import { openFlow } from '../load.ts';
import type { FlowSource, LoadOptions } from '../options.ts';
import { Definitions } from './definitions.ts';

export interface ConvertOptions extends LoadOptions {
  /** Writes sensitive values in clear text, in place of leaving them out. */
  readonly withSecrets?: boolean;
}

export interface Converted {
  readonly text: string;
  /** What the user must still see to, a sentence each. */
  readonly notes: readonly string[];
}

const definitionsOf = (flows: readonly Flow[], options: LoadOptions): Promise<Definitions> =>
  Definitions.of(flows, catalogFor(openHost({ ...options, withoutSecrets: true })));

/** Any flow as a YAML definition, or as a flow definition that NiFi imports. */
export async function convertFlow(
  source: FlowSource,
  to: 'yaml' | 'json',
  options: ConvertOptions = {},
): Promise<Converted> {
  const { withSecrets = false } = options;
  const flow = await openFlow(source, { ...options, withoutSecrets: !withSecrets });
  const processors = allGroups(flow.root).flatMap((group) => group.processors);
  const coded = processors.find(({ properties }) => Object.values(properties).map(String).some(isCodeReference));
  if (coded) {
    const message = `"${coded.name}" holds code or secret elements that exist only while it runs, so it cannot be converted.`;
    throw ConfigurationError.of('unsupported-value', message, coded.place);
  }
  const definitions = await definitionsOf([flow], options);

  if (to === 'yaml') {
    const { text, variables } = flowToYaml(flow, {
      withSecrets,
      definitionOf: ({ type }) => definitions.get(type),
      shorten: (component) => definitions.shorten(component),
    });
    return {
      text,
      notes: [...variables].map(([name, what]) => `The value of ${what} is left out. Set the variable ${name} to it.`),
    };
  }

  const describe: Describe = (type) => {
    const definition = definitions.get(type);
    return {
      type: definitions.className(type),
      // What only a migration knows is not declared, and may still name a service by its identifier.
      refersToService: (name) => (propertyNamed(definition, name)?.service ? true : undefined),
      isSensitive: (name) => propertyNamed(definition, name)?.sensitive === true,
    };
  };
  const ownTypes = new Set(
    processors.map(({ type }) => definitions.className(type)).filter((type) => type.startsWith('headrace.')),
  );
  return {
    text: `${JSON.stringify(flowToJson(flow, describe, { withSecrets }), null, 2)}\n`,
    notes: [
      ...omissions(flow, describe, { withSecrets }),
      ...[...ownTypes].map((type) => `NiFi has no ${simpleName(type)}. Replace it there with a processor of NiFi's.`),
    ],
  };
}

/** Like `diffFlows`, but a property that is set to its default is the same as one that is not set. */
export async function compareFlows(before: Flow, after: Flow, options: LoadOptions = {}): Promise<FlowDiff> {
  const definitions = await definitionsOf([before, after], options);
  return diffFlows(before, after, {
    normalize: (component) => ({ ...definitions.shorten(component), type: definitions.className(component.type) }),
  });
}
