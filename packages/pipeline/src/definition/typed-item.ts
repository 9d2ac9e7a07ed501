import { faultAt, memberPath, type ConfigNode, type Configuration } from '@headrace/config/yaml';
import { didYouMean } from '@headrace/sdk';
import { membersOf, nifiText, type Field, type Fields } from '../fields/index.ts';

/** A step or a resource: one key that is its type, and settings beside it. */
export interface TypedItem<Settings> {
  readonly node: ConfigNode;
  readonly type: string;
  /** What stands under the type. */
  readonly body: ConfigNode;
  readonly settings: Settings;
}

export function readTypedItem<Settings>(
  node: ConfigNode,
  shape: Field<Settings> & { fields: Fields },
  configuration: Configuration,
): TypedItem<Settings> {
  if (node.kind === 'written') {
    const type = nifiText.read(node, configuration);
    const body: ConfigNode = { kind: 'empty', path: memberPath(node.path, type), place: node.place };
    return { node, type, body, settings: shape.read(body, configuration) };
  }
  const members = new Map(membersOf(node));
  const known = Object.keys(shape.fields);
  const types = [...members.keys()].filter((key) => !known.includes(key));
  const [type, second] = types;
  if (type === undefined) throw faultAt(node, 'names no type. Add one, such as "file:" or "UpdateAttribute:".');
  if (second !== undefined) {
    const odd = types.find((key) => didYouMean(key, known)) ?? second;
    const hint = didYouMean(odd, known) || ` To make it a setting of "${type}", indent it further.`;
    const member = members.get(odd)!;
    throw faultAt({ ...member, place: member.keyPlace }, `is not a setting, and there can be only one type.${hint}`);
  }
  const body = members.get(type)!;
  members.delete(type);
  return { node, type, body, settings: shape.read({ ...node, kind: 'map', members }, configuration) };
}
