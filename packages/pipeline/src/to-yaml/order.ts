import type { Element } from '@headrace/flow';

const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** NiFi exports in no fixed order, and a locale would make the order depend on the machine. */
export const byName = <Item extends { name: string; id?: string }>(items: readonly Item[]): Item[] =>
  items.toSorted((a, b) => compare(a.name, b.name) || compare(a.id ?? '', b.id ?? ''));

/** Sources first, and each step after those that feed it, as far as loops allow. */
export function inFlowOrder<Step extends Element>(
  steps: readonly Step[],
  links: readonly (readonly [Step, Step])[],
): Step[] {
  const sorted = byName(steps);
  const waiting = new Set(sorted);
  const forward = links.filter(([from, to]) => from !== to);
  const feeders = new Map(sorted.map((step) => [step, forward.filter(([, to]) => to === step).map(([from]) => from)]));
  const isReady = (step: Step): boolean => !feeders.get(step)!.some((feeder) => waiting.has(feeder));
  const isReached = (step: Step): boolean => feeders.get(step)!.some((feeder) => !waiting.has(feeder));
  const ordered: Step[] = [];
  while (waiting.size > 0) {
    const left = [...waiting];
    const next =
      left.find((step) => isReady(step) && feeders.get(step)!.includes(ordered.at(-1)!)) ??
      left.find((step) => isReady(step) && isReached(step)) ??
      left.find(isReady) ??
      left.find(isReached) ??
      left[0]!;
    waiting.delete(next);
    ordered.push(next);
  }
  return ordered;
}

/** A key for each element: its name, numbered if an earlier element or a reserved word has it. */
export function keysFor(elements: readonly Element[], reserved: readonly string[] = []): Map<string, string> {
  const names = new Set(elements.map(({ name }) => name));
  const taken = new Set(reserved);
  return new Map(
    elements.map(({ id, name }) => {
      let key = name;
      for (let number = 2; taken.has(key) || (key !== name && names.has(key)); number++) key = `${name} ${number}`;
      taken.add(key);
      return [id, key];
    }),
  );
}
