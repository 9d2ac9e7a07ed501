import { MASK, redact, simpleName } from '@headrace/sdk';
import type { Flow } from '../flow.ts';
import { isParameterReference } from '../read/values.ts';
import type { Change, FieldChange, FlowDiff } from './change.ts';
import { connectionFields, type Field } from './fields.ts';
import { type Inventory, type Item, type Normalize, pathTo, takeInventory, type Wire } from './items.ts';
import { matchItems } from './match.ts';

export interface DiffOptions {
  /**
   * Brings a component into the form in which it is compared. A caller who knows the definitions can use today's type
   * and property names, leave out defaults and the bundle, and list the `sensitive` properties.
   */
  readonly normalize?: Normalize;
}

type Partners = ReadonlyMap<Item, Item>;

/**
 * Compares two flows by meaning. Positions, order, identifiers and settings at their defaults make no difference.
 * Elements are paired by identifier, and otherwise by group, name and type.
 */
export function diffFlows(before: Flow, after: Flow, { normalize = (each) => each }: DiffOptions = {}): FlowDiff {
  const [earlier, later] = [takeInventory(before, normalize), takeInventory(after, normalize)];
  const partners = matchItems(earlier.items, later.items);
  const [earlierLinks, laterLinks] = [connectionItems(earlier, partners), connectionItems(later, new Map())];
  for (const [ends, item] of earlierLinks) {
    const partner = laterLinks.get(ends);
    if (partner) partners.set(item, partner).set(partner, item);
  }
  const earlierItems = [...earlier.items, ...earlierLinks.values()];
  const changes = [
    ...earlierItems.flatMap((item) => compare(item, partners.get(item), partners)),
    ...[...later.items, ...laterLinks.values()].flatMap((item) =>
      partners.has(item) ? [] : compare(undefined, item, partners),
    ),
  ];
  const counterparts = earlierItems.flatMap((item) =>
    partners.has(item) ? [[item.id, partners.get(item)!.id] as const] : [],
  );
  return { changes: changes.sort(byPlace), counterparts: Object.fromEntries(counterparts) };
}

/** One item for each pair of connected ends, keyed by the identifiers that the ends have in the later flow. */
function connectionItems({ wires, byId }: Inventory, partners: Partners): Map<string, Item> {
  const keyOf = (id: string): string => {
    const item = byId.get(id);
    if (!item) return '?';
    return partners.size === 0 ? `=${id}` : partners.has(item) ? `=${partners.get(item)!.id}` : `-${id}`;
  };
  const parallel = new Map<string, Wire[]>();
  for (const wire of wires) {
    const key = JSON.stringify([keyOf(wire.connection.from), keyOf(wire.connection.to)]);
    parallel.set(key, [...(parallel.get(key) ?? []), wire]);
  }
  return new Map(
    [...parallel].map(([key, all]): [string, Item] => {
      const { connection, group } = all[0]!;
      const name = [connection.from, connection.to].map((id) => endName(byId.get(id), group)).join(' → ');
      const fields = connectionFields(all.map((wire) => wire.connection));
      return [
        key,
        { subject: 'connection', id: connection.id, name, parent: group, fields, references: new Map(), links: [] },
      ];
    }),
  );
}

function endName(end: Item | undefined, group: Item): string {
  if (!end) return '(missing)';
  return end.parent === group ? end.name : `${end.parent?.name}/${end.name}`;
}

function compare(before: Item | undefined, after: Item | undefined, partners: Partners): Change[] {
  const { subject, name, type, parent } = (after ?? before)!;
  const fields = [
    ...(before && after ? identityChanges(before, after, partners) : []),
    ...fieldChanges(before, after, partners),
  ];
  if (before && after && fields.length === 0) return [];
  const kind = before ? (after ? 'changed' : 'removed') : 'added';
  return [{ kind, subject, name, type, path: pathTo(parent), beforeId: before?.id, afterId: after?.id, fields }];
}

function identityChanges(before: Item, after: Item, partners: Partners): FieldChange[] {
  // A connection's name and group follow from its ends.
  if (before.subject === 'connection') return [];
  const change = (name: string, read: (item: Item) => string | undefined): FieldChange[] =>
    read(before) === read(after) ? [] : [{ section: 'setting', name, before: read(before), after: read(after) }];
  const moved = before.parent && partners.get(before.parent) !== after.parent;
  const [from, to] = [before, after].map(({ parent }) => `/${pathTo(parent).join('/')}`);
  // A simple name stands for the class, and a flow that names no bundle takes any.
  const bothQualified = before.type?.includes('.') && after.type?.includes('.');
  return [
    ...change('name', ({ name }) => name),
    ...change('type', ({ type }) => (bothQualified ? type : type && simpleName(type))),
    ...(before.bundle && after.bundle && !areStock(before, after) ? change('bundle', coordinates) : []),
    ...(before.subject === 'flow' ? upgrades(partners) : []),
    ...(moved ? [{ section: 'setting', name: 'group', before: from, after: to } as const] : []),
  ];
}

const coordinates = ({ bundle }: Item): string => `${bundle!.group}:${bundle!.artifact}:${bundle!.version}`;

const areStock = (...items: Item[]): boolean => items.every(({ bundle }) => bundle?.group === 'org.apache.nifi');

/** An upgrade of NiFi changes the bundle of every stock component. It is said once, of the flow. */
function upgrades(partners: Partners): FieldChange[] {
  // Each pair is there twice, the earlier flow's item first.
  const pairs = [...partners].filter((pair, index) => index % 2 === 0 && areStock(...pair));
  const changed = pairs.map((pair) => pair.map(({ bundle }) => bundle!.version)).filter(([from, to]) => from !== to);
  const [before, after] = [0, 1].map((side) =>
    [...new Set(changed.map((versions) => versions[side]!))].sort().join(', '),
  );
  return changed.length > 0 ? [{ section: 'setting', name: 'NiFi version', before, after }] : [];
}

function fieldChanges(before: Item | undefined, after: Item | undefined, partners: Partners): FieldChange[] {
  const keyed = (item: Item | undefined): Map<string, Field> =>
    new Map(item?.fields.map((field) => [`${field.section} ${field.name}`, field]));
  const [earlier, later] = [keyed(before), keyed(after)];
  return [...new Set([...earlier.keys(), ...later.keys()])].sort().flatMap((key) => {
    const [was, is] = [earlier.get(key), later.get(key)];
    const [oldService, newService] = [was && before?.references.get(was), is && after?.references.get(is)];
    const same = was?.meaning === is?.meaning || (oldService && newService && partners.get(oldService) === newService);
    if (same || ((was?.isDefault ?? !was) && (is?.isDefault ?? !is))) return [];
    const { section, name } = (is ?? was)!;
    const sensitive = was?.sensitive || is?.sensitive;
    const show = (field: Field | undefined, service: Item | undefined): string | undefined =>
      field && (sensitive && !isParameterReference(field.text) ? MASK : (service?.name ?? redact(field.text)));
    return [
      { section, name, before: show(was, oldService), after: show(is, newService), ...(sensitive && { sensitive }) },
    ];
  });
}

/** The flow first and connections last. */
const sortKey = ({ path, subject, name }: Change): string =>
  [path.join('\u0001'), subject === 'flow' ? 0 : subject === 'connection' ? 2 : 1, subject, name].join('\0');

const byPlace = (a: Change, b: Change): number => Number(sortKey(a) > sortKey(b)) - Number(sortKey(a) < sortKey(b));
