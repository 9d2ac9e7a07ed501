import type { BundleCoordinates } from '@headrace/flow';
import { ExtensionError } from './errors.ts';
import { isExact, rangeOf } from './versions.ts';

/** Where something is asked for, the version may be a range. */
export type Coordinates = BundleCoordinates;

/** Coordinates become paths and URLs, so they hold nothing that either would give a meaning. */
export const isSafeName = (text: string): boolean => /^\w[\w.+-]{0,199}$/.test(text) && !/\.\.|\.$/.test(text);

export const formatCoordinates = ({ group, artifact, version }: Coordinates): string =>
  `${group}:${artifact}:${version}`;

export const fileNameOf = ({ artifact, version }: Coordinates, extension: string): string =>
  `${artifact}-${version}.${extension}`;

export function checkCoordinates(coordinates: Coordinates): Coordinates {
  const { group, artifact, version } = coordinates;
  const isVersion = isExact(version) ? isSafeName(version) : rangeOf(version) !== undefined;
  if (isSafeName(group) && isSafeName(artifact) && isVersion) return coordinates;
  throw new ExtensionError(
    `${JSON.stringify(formatCoordinates(coordinates))} are not valid coordinates. A group, an artifact and a version hold letters, digits, "_", "-", "+" and single dots; a version may also be a range.`,
  );
}

export function parseCoordinates(text: string): Coordinates {
  const [group, artifact, version, ...rest] = text.split(':').map((part) => part.trim());
  if (!group || !artifact || !version || rest.length > 0)
    throw new ExtensionError(`${JSON.stringify(text)} is not of the form group:artifact:version.`);
  return checkCoordinates({ group, artifact, version });
}
