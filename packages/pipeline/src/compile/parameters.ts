import type { ConfigNode, Configuration } from '@headrace/config/yaml';
import type { Parameter } from '@headrace/flow';
import { reveal, Secret } from '@headrace/sdk';
import { parameterSettings } from '../definition/shape.ts';
import { gather } from '../fields/index.ts';

export function readParameters(
  nodes: ReadonlyMap<string, ConfigNode> | undefined,
  configuration: Configuration,
): Parameter[] {
  return gather(nodes ?? [], ([name, node]) => {
    const short = { value: node.kind === 'empty' ? undefined : node, sensitive: undefined, description: undefined };
    const { value, sensitive, description } = node.kind === 'map' ? parameterSettings.read(node, configuration) : short;
    const text = value ? configuration.text(value, { besideExpressions: true, isSensitive: sensitive }) : null;
    const isHidden = sensitive && text !== null && !/^(#\{[^{}]+\})?$/.test(reveal(text));
    return {
      name,
      description,
      value: isHidden ? new Secret(reveal(text)) : text,
      sensitive: sensitive || text instanceof Secret,
    };
  });
}
