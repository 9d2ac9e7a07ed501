import { addressOf, type Bucket, type VersionedFlow } from './entities.ts';
import { RegistryError } from './http.ts';
import type { RegistryClient } from './registry-client.ts';

export interface CopiedFlow {
  readonly bucket: Bucket;
  readonly flow: VersionedFlow;
  /** How many versions the target lacked. */
  readonly copied: number;
}

/** The target refused a bucket or a flow, or has another history for it. The rest is copied all the same. */
export interface CopyFailure {
  readonly bucket: Bucket;
  readonly flow?: VersionedFlow;
  readonly error: RegistryError;
}

async function copyVersions(source: RegistryClient, target: RegistryClient, flow: VersionedFlow): Promise<number> {
  const address = addressOf(flow);
  const [wanted, present] = await Promise.all([source.versions(address), target.versions(address)]);
  const missing = wanted.toSorted((a, b) => a.version - b.version);
  for (const [index, { version, timestamp, author }] of present.toSorted((a, b) => a.version - b.version).entries()) {
    const original = missing[index];
    if (original && (original.timestamp !== timestamp || original.author !== author)) {
      throw new RegistryError(
        `Version ${version} differs between the two registries. Delete the copy to start again.`,
        409,
      );
    }
  }
  missing.splice(0, present.length);
  for (const { version } of missing) await target.commitCopy(address, await source.snapshotText(address, version));
  return missing.length;
}

/** With no answer or no credentials, nothing further would succeed either. */
function refusal(error: unknown): RegistryError {
  if (error instanceof RegistryError && error.status !== undefined && error.status !== 401) return error;
  throw error;
}

const includes = (entities: readonly Bucket[], { identifier }: Bucket): boolean =>
  entities.some((each) => each.identifier === identifier);

/**
 * Copies every bucket, flow and version that the source shows, with identifiers, authors and times. It skips what the
 * target already has, so it can be run again, to resume or to catch up.
 */
export async function* copyRegistry(
  source: RegistryClient,
  target: RegistryClient,
): AsyncGenerator<CopiedFlow | CopyFailure> {
  const presentBuckets = await target.buckets();
  for (const bucket of await source.buckets()) {
    try {
      if (!includes(presentBuckets, bucket)) await target.createBucket(bucket);
      const presentFlows = await target.flows(bucket.identifier);
      for (const flow of await source.flows(bucket.identifier)) {
        try {
          if (!includes(presentFlows, flow)) await target.createFlow(bucket.identifier, flow);
          yield { bucket, flow, copied: await copyVersions(source, target, flow) };
        } catch (error) {
          yield { bucket, flow, error: refusal(error) };
        }
      }
    } catch (error) {
      yield { bucket, error: refusal(error) };
    }
  }
}
