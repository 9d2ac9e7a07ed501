import { faultAt, type ConfigNode } from '@headrace/config/yaml';
import type { BundleCoordinates, Component, Element } from '@headrace/flow';
import { Secret, simpleName, type ComponentDefinition, type ComponentKind, type Property } from '@headrace/sdk';
import type { serviceSettings } from '../definition/shape.ts';
import type { TypedItem } from '../definition/typed-item.ts';
import { gather, membersOf, type Values } from '../fields/index.ts';
import { Expression, literal } from '../literal.ts';
import type { Part } from '../operator.ts';
import type { Compilation } from './compilation.ts';

export const STOCK_GROUP = 'org.apache.nifi';

export function propertyNamed(definition: ComponentDefinition | undefined, name: string): Property | undefined {
  const declared = Object.values(definition?.properties ?? {});
  return (
    declared.find((property) => property.name === name) ??
    declared.find(({ formerly = [] }) => [formerly].flat().includes(name)) ??
    definition?.dynamic
  );
}

function bundleOf(written: string | undefined, node: ConfigNode, version?: string): BundleCoordinates | undefined {
  if (written === 'none') return undefined;
  if (written === undefined)
    return version === undefined ? undefined : { group: STOCK_GROUP, artifact: 'unknown', version };
  const [group, artifact, ownVersion, extra] = written.split(':');
  if (group && artifact && ownVersion && extra === undefined) return { group, artifact, version: ownVersion };
  throw faultAt(node, 'has a bundle that is not "group:artifact:version".');
}

/** A component that the definition names by its type. Its properties may hold parameters and expressions. */
export async function writtenComponent(
  kind: ComponentKind,
  { node, type, body, settings }: TypedItem<Values<typeof serviceSettings.fields>>,
  element: Element,
  { configuration, lookup, nifiVersion }: Compilation,
): Promise<Component> {
  const bundle = bundleOf(settings.bundle, node, nifiVersion);
  const definition = await lookup.definition(kind, { type, bundle });
  const sensitive = new Set(settings.sensitive);
  const properties = gather(membersOf(body), ([name, member]) => {
    if (member.kind === 'empty') return [name, null] as const;
    const property = propertyNamed(definition, name);
    const quote = (value: string): string => literal(value, property?.expressions !== undefined);
    if (property?.sensitive) sensitive.add(name);
    const value = configuration.text(member, { besideExpressions: true, quote, isSensitive: sensitive.has(name) });
    return [name, value] as const;
  });
  return { ...element, type, bundle, properties: Object.fromEntries(properties), sensitive: [...sensitive] };
}

/** A component that an operator stands for. The services that it needs are added to `services`. */
export async function partComponent(
  kind: ComponentKind,
  part: Part,
  element: Element,
  compilation: Compilation,
  services: Component[],
): Promise<Component> {
  const definition = await compilation.lookup.definition(kind, part);
  const properties = new Map<string, string | Secret>();
  const sensitive: string[] = [];
  for (const [name, value] of Object.entries(part.properties)) {
    if (value === undefined) continue;
    if (value instanceof Secret) properties.set(name, value);
    else if (typeof value !== 'object' || value instanceof Expression) {
      const allowsExpressions = propertyNamed(definition, name)?.expressions !== undefined;
      const text = value instanceof Expression ? value.source : literal(String(value), allowsExpressions);
      properties.set(name, text);
      if (typeof value !== 'boolean' && compilation.configuration.holdsSecret(text)) sensitive.push(name);
    } else {
      const own = {
        id: `${element.id}/${name}`,
        name: `${element.name} (${simpleName(value.type)})`,
        place: element.place,
      };
      services.push(await partComponent('service', value, own, compilation, services));
      properties.set(name, own.id);
    }
  }
  return { ...element, type: part.type, properties: Object.fromEntries(properties), sensitive };
}
