export type Subject =
  | 'flow'
  | 'group'
  | 'processor'
  | 'service'
  | 'external service'
  | 'input port'
  | 'output port'
  | 'funnel'
  | 'connection'
  | 'remote group'
  | 'remote input port'
  | 'remote output port'
  | 'parameter context'
  | 'reporting task';

/** Plain data that holds no sensitive value, so it can be sent or logged as it is. No changes means the same flow. */
export interface FlowDiff {
  /** Ordered by group, subject and name. */
  readonly changes: readonly Change[];
  /** For each element of the earlier flow that the later one has too, its identifier there. */
  readonly counterparts: Readonly<Record<string, string>>;
}

export interface Change {
  readonly kind: 'added' | 'removed' | 'changed';
  readonly subject: Subject;
  /** A connection goes by its ends: `Fetch → Store`. */
  readonly name: string;
  readonly type?: string;
  /** The names of the groups that hold it, without the root. */
  readonly path: readonly string[];
  readonly beforeId?: string;
  readonly afterId?: string;
  /** Of an added or removed element, all that is set on it. */
  readonly fields: readonly FieldChange[];
}

export interface FieldChange {
  readonly section: 'setting' | 'property' | 'parameter' | 'variable';
  readonly name: string;
  /** Absent is unset. A sensitive value is masked, and a reference to a service is the service's name. */
  readonly before?: string;
  readonly after?: string;
  readonly sensitive?: boolean;
}
