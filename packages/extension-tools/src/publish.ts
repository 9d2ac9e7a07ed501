import { readFileSync } from 'node:fs';
import { ExtensionError } from '@headrace/extension-client';
import { inspectArchive } from '@headrace/extension-client/archive';
import { Repository, type RepositorySettings } from '@headrace/extension-client/maven';

/** Uploads a packed bundle with its POM and checksums, and adds it to the list of versions. Returns its URL. */
export async function publishBundle(file: string, settings: RepositorySettings): Promise<string> {
  const manifest = await inspectArchive(file).catch((cause: unknown) => {
    throw new ExtensionError(`Cannot publish ${file}`, { cause });
  });
  const repository = new Repository(settings);
  return repository.publish(manifest, 'tgz', readFileSync(file)).catch((cause: unknown) => {
    throw new ExtensionError(`Cannot publish to ${repository.url}`, { cause });
  });
}
