import type { Group, Processor } from '@headrace/flow';
import type { ProcessorDefinition } from '@headrace/sdk';
import type { Configured } from './components.ts';
import type { Timing } from './timing.ts';

export type ConfiguredProcessor = Configured<ProcessorDefinition, Processor>;

/** One or more connections end to end, with the funnels and inner ports between them left out. */
export interface Link {
  readonly to: Vertex;
  /** FlowFiles older than this many milliseconds are dropped. */
  readonly expiration?: number;
}

interface Common {
  readonly id: string;
  readonly name: string;
  /** From the root down to the group that it is in. */
  readonly groups: readonly Group[];
  /** By relationship; ports have one, with an empty name. An auto-terminated relationship has no links. */
  readonly outputs: Map<string, Link[]>;
}

export interface ProcessorVertex extends Common {
  readonly role: 'processor';
  readonly processor: ConfiguredProcessor;
  readonly timing: Timing;
  /** Whether anything but itself is connected to it. */
  readonly hasInput: boolean;
}

export interface OtherVertex extends Common {
  /**
   * - `input`, `output`, `failure`: the flow's own ports.
   * - `entry`, `exit`: ports of a group that limits how data enters or leaves.
   * - `disabled`, `dead-end`: where data is parked.
   */
  readonly role: 'input' | 'output' | 'failure' | 'entry' | 'exit' | 'disabled' | 'dead-end';
}

/** A place in the flow where something happens to a FlowFile. */
export type Vertex = ProcessorVertex | OtherVertex;

export const successorsOf = (vertex: Vertex): Vertex[] => [...vertex.outputs.values()].flat().map((link) => link.to);

export const isSource = (vertex: Vertex): boolean =>
  vertex.role === 'input' ||
  (vertex.role === 'processor' &&
    !vertex.hasInput &&
    (vertex.processor.definition?.input ?? 'required') !== 'required');

/** The starting points and all that can be reached from them. */
export function reachable<T>(starts: Iterable<T>, next: (item: T) => Iterable<T>): Set<T> {
  const found = new Set(starts);
  for (const item of found) for (const other of next(item)) found.add(other);
  return found;
}
