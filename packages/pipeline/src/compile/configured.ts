import { mergeNodes, type ConfigNode, type Configuration } from '@headrace/config/yaml';
import type { Role } from '../operator.ts';

/** The parts of the configuration that fill in a definition. */
export const SECTIONS = ['source', 'processors', 'sink', 'resources'];

/**
 * A step's own settings, with what they leave out taken from the configuration: from `source.TYPE` or `sink.TYPE`,
 * and for a processor from `processors.TYPE` or from the same position in a `processors` list.
 */
export function withConfigured(body: ConfigNode, role: Role, type: string, configuration: Configuration): ConfigNode {
  const section = configuration.find(role === 'processor' ? 'processors' : role);
  const index = /^processors\[(\d+)\]\./.exec(body.path)?.[1];
  const isInChain = body.path === `processors[${index}].${type}`;
  const holder = section?.kind === 'list' ? (isInChain ? section.items[Number(index)] : undefined) : section;
  return mergeNodes(body, holder?.kind === 'map' ? holder.members.get(type) : undefined);
}
