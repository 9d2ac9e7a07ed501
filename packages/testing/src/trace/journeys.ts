import { count, excerpt } from '../sandbox/text.ts';
import type { Hop, Preview } from './tracer.ts';

/** The hops of a trace as a forest, with what each has changed. */
export class Journeys {
  readonly roots: Hop[] = [];
  private readonly hops: readonly Hop[];
  private readonly children = new Map<Hop, Hop[]>();

  constructor(hops: readonly Hop[]) {
    this.hops = hops;
    for (const hop of hops) {
      this.children.set(hop, []);
      const parent = this.parentOf(hop);
      (parent ? this.after(parent) : this.roots).push(hop);
    }
  }

  parentOf({ parent }: Hop): Hop | undefined {
    return parent === undefined ? undefined : this.hops[parent];
  }

  after(hop: Hop): Hop[] {
    return this.children.get(hop)!;
  }

  /** Where the FlowFile's way ends after this hop, if it does: also in a merge, or in a processor that threw. */
  endingOf(hop: Hop): string {
    const takers = hop.next.filter((name) => !this.after(hop).some((child) => child.name === name));
    return hop.isDropped
      ? 'auto-terminated'
      : [...hop.ends, ...takers.map((name) => `taken in by "${name}"`)].join(', ');
  }

  /** `+` added, `~` changed, `-` removed. */
  changesOf(hop: Hop): [sign: string, name: string, value: string][] {
    const before = new Map(Object.entries(this.parentOf(hop)?.attributes ?? {}));
    const after = new Map(Object.entries(hop.attributes));
    return [...new Set([...after.keys(), ...before.keys()])].flatMap((name): [string, string, string][] => {
      const [was, is] = [before.get(name), after.get(name)];
      const isNoise =
        name === 'uuid' ||
        name === 'headrace.failure' ||
        (hop.parent === undefined && (is === './' || is === hop.attributes.uuid));
      if (was === is || isNoise) return [];
      return [is === undefined ? ['-', name, ''] : [was === undefined ? '+' : '~', name, is]];
    });
  }
}

export const describeContent = ({ size, text }: Preview, length: number): string =>
  text === undefined ? `${count(size, 'byte')}, not text` : `${count(size, 'byte')} ${excerpt(text, length)}`;

export const formatTime = (milliseconds: number): string =>
  milliseconds < 1000
    ? `${milliseconds.toFixed(milliseconds < 10 ? 2 : 0)} ms`
    : `${(milliseconds / 1000).toFixed(1)} s`;
