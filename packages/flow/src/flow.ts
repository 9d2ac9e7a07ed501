import type { Place, Secret } from '@headrace/sdk';

/**
 * A flow as plain data, whatever it was read from. Identifiers are unique within the flow. Property values are as the
 * user wrote them, with `#{parameters}` and `${expressions}` still in place. A setting that is absent has NiFi's default.
 */
export interface Flow {
  readonly name: string;
  /** The file or URL that it came from, for messages. */
  readonly origin?: string;
  readonly root: Group;
  readonly parameterContexts: readonly ParameterContext[];
  /** Services that the flow refers to but does not hold: their names, by identifier. */
  readonly externalServices?: Readonly<Record<string, string>>;
  readonly reportingTasks?: readonly ReportingTaskSpec[];
}

export interface Element {
  readonly id: string;
  readonly name: string;
  readonly comments?: string;
  readonly position?: { readonly x: number; readonly y: number };
  readonly place?: Place;
}

export interface Group extends Element {
  readonly processors: readonly Processor[];
  readonly services: readonly Component[];
  readonly inputPorts: readonly Port[];
  readonly outputPorts: readonly Port[];
  readonly funnels: readonly Element[];
  readonly connections: readonly Connection[];
  readonly groups: readonly Group[];
  readonly remoteGroups: readonly RemoteGroup[];
  readonly parameterContext?: string;
  /** NiFi 1.x variables. Inner groups inherit them. */
  readonly variables?: Readonly<Record<string, string>>;
  readonly concurrency?: 'SINGLE_FLOWFILE_PER_NODE' | 'SINGLE_BATCH_PER_NODE';
  /** Output leaves only when the group has finished with all its FlowFiles. */
  readonly batchOutput?: boolean;
  /** Set on a group that is versioned in a registry. Its contents may have to be fetched from there. */
  readonly versioned?: VersionedCoordinates;
}

export interface VersionedCoordinates {
  readonly url?: string;
  readonly bucketId: string;
  readonly flowId: string;
  readonly version: string;
}

export interface BundleCoordinates {
  readonly group: string;
  readonly artifact: string;
  readonly version: string;
}

/**
 * The property under which a reader puts NiFi's `annotationData`, such as UpdateAttribute's rules, so that a component
 * declares it like any other. Parameters are not substituted in it.
 */
export const ANNOTATION_DATA = 'Annotation Data';

export interface Component extends Element {
  /** A class name, or a simple name where only one type has it. */
  readonly type: string;
  readonly bundle?: BundleCoordinates;
  /** In the flow's order. Null is unset. A service is referred to by its identifier, or by its name. */
  readonly properties: Readonly<Record<string, string | Secret | null>>;
  /** The properties that the flow marks as sensitive. */
  readonly sensitive?: readonly string[];
  readonly disabled?: boolean;
}

export interface Processor extends Component {
  readonly autoTerminated: readonly string[];
  /** A time period such as `5 sec`, or with `cron` a Quartz expression. */
  readonly schedule?: { readonly period: string } | { readonly cron: string };
  readonly penaltyDuration?: string;
  readonly yieldDuration?: string;
  readonly retry?: {
    readonly relationships: readonly string[];
    readonly count?: number;
    readonly backoff?: 'penalize' | 'yield';
    readonly maxBackoff?: string;
  };
}

export interface Port extends Element {
  /** Data that reaches it fails the transaction. */
  readonly failure?: boolean;
  /** It is open to Site-to-Site clients. */
  readonly remoteAccess?: boolean;
}

export interface Connection {
  readonly id: string;
  readonly name?: string;
  /** The identifier of a processor, port, funnel or remote port. */
  readonly from: string;
  readonly to: string;
  /** Empty unless it starts at a processor. */
  readonly relationships: readonly string[];
  readonly expiration?: string;
  readonly place?: Place;
}

export interface RemoteGroup extends Element {
  readonly urls: readonly string[];
  readonly transport?: 'RAW' | 'HTTP';
  readonly timeout?: string;
  readonly proxy?: { readonly host: string; readonly port?: number; readonly user?: string };
  readonly inputPorts: readonly RemotePort[];
  readonly outputPorts: readonly RemotePort[];
}

export interface RemotePort extends Element {
  /** The port's identifier on the remote instance. */
  readonly targetId?: string;
  readonly compressed?: boolean;
  readonly batch?: { readonly count?: number; readonly size?: string; readonly duration?: string };
}

export interface ParameterContext {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  /** Earlier ones win. */
  readonly inherits: readonly string[];
}

export interface Parameter {
  readonly name: string;
  readonly value: string | Secret | null;
  readonly sensitive?: boolean;
  readonly description?: string;
}

export interface ReportingTaskSpec extends Component {
  readonly frequency: string;
}
