import { createRequire } from 'node:module';
import type { SemVer } from 'semver';

/** Loaded when first used: a flow that names exact versions needs only a corner of it. */
const semver = (): typeof import('semver') => createRequire(import.meta.url)('semver') as typeof import('semver');

const NEWEST = ['LATEST', 'RELEASE'];
const INTERVAL = /([[(])\s*([^,[\]()\s]*)\s*(?:(,)\s*([^,[\]()\s]*)\s*)?([\])])/g;

/** `1.0` is one version, as in Maven. */
export const isExact = (version: string): boolean =>
  /^[\w.+-]+$/.test(version) && !/(^|\.)x(\.|$)/i.test(version) && !NEWEST.includes(version);

export const isSnapshot = (version: string): boolean => version.endsWith('-SNAPSHOT');

/** Maven's versions need not have three numbers: `2.1-rc1` is ordered as `2.1.0-rc1`. */
const ordered = (version: string): SemVer | null => semver().coerce(version, { includePrerelease: true });

/** A range in Maven's notation or npm's, in npm's. Undefined if it is in neither. */
export function rangeOf(text: string): string | undefined {
  if (NEWEST.includes(text)) return '*';
  const bound = (operator: string, version: string): string =>
    version && `${operator}${ordered(version)?.version ?? '?'}`;
  const range = text
    .replace(/(?<=[\])])\s*,/g, ' || ')
    .replace(INTERVAL, (_whole, open: string, low: string, comma: string | undefined, high: string, close: string) =>
      comma ? `${bound(open === '[' ? '>=' : '>', low)} ${bound(close === ']' ? '<=' : '<', high)}` : bound('=', low),
    );
  return semver().validRange(range) ?? undefined;
}

/** Oldest first. */
export const sortVersions = (versions: readonly string[]): string[] =>
  versions.toSorted((a, b) => semver().compare(ordered(a) ?? '0.0.0', ordered(b) ?? '0.0.0'));

/** The highest of `versions` that `wanted` allows. A range takes a pre-release only if it names one. */
export function bestVersion(versions: readonly string[], wanted: string): string | undefined {
  if (isExact(wanted)) return versions.find((version) => version === wanted);
  const range = rangeOf(wanted);
  return sortVersions(versions).findLast((version) => range && semver().satisfies(ordered(version) ?? '', range));
}
