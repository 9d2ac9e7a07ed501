/** The parts of NiFi Registry's entities that this client uses. */

export interface Bucket {
  readonly identifier: string;
  readonly name: string;
  readonly description?: string;
  readonly createdTimestamp: number;
}

export interface VersionedFlow extends Bucket {
  readonly bucketIdentifier: string;
  readonly modifiedTimestamp: number;
  /** Also the latest version. */
  readonly versionCount: number;
}

export interface VersionMetadata {
  readonly version: number;
  readonly author: string;
  readonly timestamp: number;
  readonly comments?: string;
}

export interface ProcessGroup {
  readonly [field: string]: unknown;
  readonly name?: string;
  readonly processGroups?: readonly ProcessGroup[];
  readonly versionedFlowCoordinates?: {
    readonly storageLocation?: string;
    readonly registryUrl?: string;
    readonly bucketId: string;
    readonly flowId: string;
    readonly version: number | string;
  };
}

export interface Snapshot {
  readonly snapshotMetadata: VersionMetadata;
  readonly flowContents: ProcessGroup;
  readonly parameterContexts?: Readonly<Record<string, unknown>>;
  readonly externalControllerServices?: Readonly<Record<string, unknown>>;
}

export interface FlowAddress {
  readonly bucketId: string;
  readonly flowId: string;
}

export const addressOf = (flow: VersionedFlow): FlowAddress => ({
  bucketId: flow.bucketIdentifier,
  flowId: flow.identifier,
});
