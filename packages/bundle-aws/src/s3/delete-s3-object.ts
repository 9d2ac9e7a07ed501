import { defineProcessor, takeSetting } from '@headrace/sdk';
import { migrateConnection } from './connection.ts';
import { FetchedObjects } from './fetched-objects.ts';
import {
  FAILURE_ATTRIBUTES,
  objectProperties,
  objectStep,
  statusOf,
  versionProperty,
  type Target,
} from './object-step.ts';

const GRANTS = ['FullControl', 'Read Permission', 'Write Permission', 'Read ACL', 'Write ACL'];

async function currentEtag({ client, address, sending }: Target): Promise<string | undefined> {
  try {
    return (await client.headObject(address, sending)).ETag;
  } catch (error) {
    // It is gone already (404), or cannot be looked at without its customer key (400).
    if (statusOf(error) === 404 || statusOf(error) === 400) return undefined;
    throw error;
  }
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.aws.s3.DeleteS3Object',
  summary: 'Deletes an object from S3. One that does not exist counts as deleted.',
  differences: [
    'An object that this transaction fetched is deleted when it commits, and is kept if it has changed since. NiFi deletes at once, so a later failure loses the data.',
  ],
  effect: 'writes',
  properties: { ...objectProperties, version: versionProperty },
  relationships: ['success', 'failure'],
  writes: FAILURE_ATTRIBUTES,

  migrate(settings) {
    migrateConnection(settings);
    // NiFi 1 showed these here too, and never read them.
    takeSetting(settings, 'Owner', ...GRANTS.map((grant) => `${grant} User List`));
  },

  create: (settings, context) =>
    objectStep(settings, context, 'delete', async (flowFile, target) => {
      const { client, address, id, sending } = target;
      const VersionId = settings.version?.(flowFile) || undefined;
      const remove = async (fetchedEtag?: string): Promise<void> => {
        const etag = fetchedEtag && !VersionId ? await currentEtag(target) : undefined;
        if (etag && etag !== fetchedEtag)
          return context.log.warn(`${id} has changed since it was fetched, so it is kept.`);
        await client.deleteObject({ ...address, VersionId }, sending);
      };
      const fetched = FetchedObjects.of(context.transaction);
      if (fetched.has(id)) fetched.deleteLast(id, VersionId, remove);
      else await remove();
      return flowFile;
    }),
});
