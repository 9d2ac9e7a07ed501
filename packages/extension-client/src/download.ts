import { randomUUID } from 'node:crypto';
import { access, constants, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { describeError, makeDirectory } from '@headrace/sdk';
import { inspectArchive } from './archive/index.ts';
import { fileNameOf, formatCoordinates, type Coordinates } from './coordinates.ts';
import { ExtensionError } from './errors.ts';
import type { Repository } from './maven/index.ts';
import { bestVersion, isExact } from './versions.ts';

export { Repository } from './maven/index.ts';

export interface Download {
  readonly file: string;
  readonly coordinates: Coordinates;
  readonly url: string;
}

async function checkBundle(file: string, coordinates: Coordinates): Promise<void> {
  const manifest = await inspectArchive(file).catch((error: unknown) => {
    throw new ExtensionError(`its archive is refused: ${describeError(error)}`);
  });
  if (formatCoordinates(manifest) !== formatCoordinates(coordinates))
    throw new ExtensionError(`its archive holds another bundle, ${formatCoordinates(manifest)}`);
}

async function downloadFrom(
  repository: Repository,
  wanted: Coordinates,
  extension: string,
  directory: string,
): Promise<Download> {
  const version = isExact(wanted.version)
    ? wanted.version
    : bestVersion(await repository.versions(wanted), wanted.version);
  if (version === undefined) throw new ExtensionError('it has no version in that range');
  const coordinates = { ...wanted, version };
  const partial = join(directory, `.${randomUUID()}.download`);
  try {
    if (!(await repository.download(coordinates, extension, partial))) {
      const isNar = extension === 'tgz' && (await repository.has(coordinates, 'nar').catch(() => false));
      throw new ExtensionError(isNar ? 'it has only a Java NAR, which Headrace cannot run' : 'it is not there');
    }
    if (extension === 'tgz') await checkBundle(partial, coordinates);
    // Two groups may use one artifact name.
    const file = join(directory, `${wanted.group}.${fileNameOf(coordinates, extension)}`);
    await rename(partial, file);
    return { file, coordinates, url: repository.url };
  } finally {
    await rm(partial, { force: true });
  }
}

/** Asks each repository in turn. The file gets its name only once it is whole and checked. */
export async function download(
  repositories: readonly Repository[],
  wanted: Coordinates,
  extension: string,
  directory: string,
): Promise<Download> {
  const failure = `Cannot download ${formatCoordinates(wanted)}.`;
  try {
    await makeDirectory(directory);
    await access(directory, constants.W_OK);
  } catch (cause) {
    const advice = 'Fetch it ahead of time with `headrace bundle install`.';
    throw new ExtensionError(`${failure} ${directory} is not writable (${describeError(cause)}). ${advice}`);
  }
  const reasons: string[] = [];
  for (const repository of repositories) {
    try {
      return await downloadFrom(repository, wanted, extension, directory);
    } catch (error) {
      reasons.push(`Asked ${repository.url}: ${describeError(error)}.`);
    }
  }
  throw new ExtensionError(`${failure} ${reasons.join(' ')}`);
}
