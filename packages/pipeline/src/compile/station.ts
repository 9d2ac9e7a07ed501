import type { ConfigNode } from '@headrace/config/yaml';
import type { Processor } from '@headrace/flow';

/** Where a route leads: a step or a word by name, or a station that is written in place. */
export interface Target {
  readonly to: string | Station;
  readonly node: ConfigNode;
  readonly port?: string;
  readonly name?: string;
  readonly expiration?: string;
}

export type DraftProcessor = Processor & { readonly autoTerminated: string[] };

/** Something in a group that connections start or end at. A step becomes one, or a row of them. */
export interface Station {
  readonly node: ConfigNode;
  /** The identifiers at which data goes in, by port. What has no ports has one with the empty name. */
  readonly entries: ReadonlyMap<string, string>;
  /** The same for the way out. A processor has relationships instead. */
  readonly exits?: ReadonlyMap<string, string>;
  readonly processor?: DraftProcessor;
  readonly routes: Map<string, readonly Target[]>;
  /** Where its results go, whatever their relationship is called. */
  to?: readonly Target[];
  next?: Station;
  /** Relationships without a route get the usual one. A `sink` also drops what it has delivered. */
  position?: 'chain' | 'sink';
  onError?: Target;
}
