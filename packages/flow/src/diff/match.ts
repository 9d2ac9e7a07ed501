import { simpleName } from '@headrace/sdk';
import type { Item } from './items.ts';

type Key = (item: Item) => string;

/** Pairs the items of two flows. The result leads from either item of a pair to the other. */
export function matchItems(before: readonly Item[], after: readonly Item[]): Map<Item, Item> {
  const partners = new Map<Item, Item>();
  const pairNumbers = new Map<Item, number>();
  const pair = (earlier: Item, later: Item): void => {
    pairNumbers.set(earlier, partners.size).set(later, partners.size);
    partners.set(earlier, later).set(later, earlier);
  };

  /** Unpaired items of both flows that share a key. */
  function candidates(...keys: Key[]): [Item[], Item[]][] {
    const buckets = new Map<string, [Item[], Item[]]>();
    for (const [side, items] of [before, after].entries()) {
      for (const item of items.filter((each) => !partners.has(each))) {
        const key = JSON.stringify([item.subject, ...keys.map((part) => part(item))]);
        if (!buckets.has(key)) buckets.set(key, [[], []]);
        buckets.get(key)![side]!.push(item);
      }
    }
    return [...buckets.values()].filter(([earlier, later]) => earlier.length > 0 && later.length > 0);
  }

  function pairUnique(keys: Key[]): boolean {
    const unique = candidates(...keys).filter(([earlier, later]) => earlier.length === 1 && later.length === 1);
    for (const [[earlier], [later]] of unique) pair(earlier!, later!);
    return unique.length > 0;
  }

  /** Among equals any choice is right. But it decides for their unpaired neighbours, so these must wait for the next round. */
  function pairAny(keys: Key[]): boolean {
    const buckets = candidates(...keys);
    const decided = new Set<Item>();
    const isFree = (item: Item): boolean => !decided.has(item);
    for (const [earlier, later] of buckets) {
      for (const item of earlier) {
        const partner = isFree(item) && later.find(isFree);
        if (!partner) continue;
        const touched = new Set([item, partner]);
        for (const each of touched) {
          decided.add(each);
          for (const [, other] of each.links) if (!partners.has(other)) touched.add(other);
        }
        pair(item, partner);
      }
    }
    return buckets.length > 0;
  }

  /** Equal for items whose neighbours are alike at every distance: the colour refinement of graph isomorphism. */
  function surroundings(): Key {
    const unpaired = [...before, ...after].filter((item) => !partners.has(item));
    let color = identity;
    for (let [count, previous] = [0, -1]; count > previous;) {
      const coarser = color;
      const finer = remembered((item) => `${coarser(item)}\n${linksOf(item, coarser)}`);
      [count, previous] = [new Set(unpaired.map(finer)).size, count];
      color = (item) => (partners.has(item) ? identity(item) : finer(item));
    }
    return color;
  }

  const id: Key = (item) => item.id;
  const name: Key = (item) => item.name;
  const type: Key = (item) => simpleName(item.type ?? '');
  const settings = remembered(settingsOf);
  const identity: Key = (item) => String(pairNumbers.get(item) ?? `${item.subject} ${item.name} ${settings(item)}`);
  const group: Key = ({ parent }) =>
    parent ? String(pairNumbers.get(parent) ?? `${group(parent)}/${parent.name}`) : '';
  const neighbours: Key = (item) => linksOf(item, identity);

  pair(before[0]!, after[0]!);
  pairUnique([id, type]);
  pairUnique([id, name]);
  // Funnels and components that kept their default names are told apart by their settings and by what they touch.
  const alike = [
    [group, name, type, settings, neighbours],
    [group, name, type, settings],
    [group, name, type, neighbours],
    [group, name, type],
  ];
  const renamedOrMoved = [
    [group, type, settings, neighbours],
    [name, type, settings],
  ];
  while (alike.some(pairUnique) || pairAny([surroundings()]) || alike.some(pairAny) || renamedOrMoved.some(pairUnique));
  return partners;
}

const linksOf = ({ links }: Item, key: Key): string =>
  links
    .map(([label, other]) => label + key(other))
    .sort()
    .join('\n');

function settingsOf({ fields, references }: Item): string {
  return fields
    .map((field) => `${field.name}=${references.get(field)?.name ?? field.meaning}`)
    .sort()
    .join('\n');
}

/** Computes each key once, and stands a short number in for its text. */
function remembered(key: Key): Key {
  const [numbers, known] = [new Map<string, string>(), new Map<Item, string>()];
  return (item) => {
    if (!known.has(item)) {
      const text = key(item);
      if (!numbers.has(text)) numbers.set(text, `#${numbers.size}`);
      known.set(item, numbers.get(text)!);
    }
    return known.get(item)!;
  };
}
