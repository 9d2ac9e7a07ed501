import { XMLBuilder, XMLParser, XMLValidator } from 'fast-xml-parser';
import type { Coordinates } from '../coordinates.ts';
import { ExtensionError } from '../errors.ts';
import { isSnapshot, sortVersions } from '../versions.ts';

export const METADATA = 'maven-metadata.xml';

export interface Versioning {
  readonly versions?: { readonly version?: readonly string[] };
  readonly snapshot?: { readonly timestamp?: string; readonly buildNumber?: string };
}

export function parseMetadata(xml: string): Versioning {
  const parser = new XMLParser({
    parseTagValue: false,
    processEntities: false,
    isArray: (_name, path) => path === 'metadata.versioning.versions.version',
  });
  const { metadata } = (XMLValidator.validate(xml) === true ? parser.parse(xml) : {}) as {
    metadata?: { versioning?: Versioning };
  };
  if (metadata === undefined) throw new ExtensionError(`its ${METADATA} is damaged, or is not Maven's metadata`);
  return metadata.versioning ?? {};
}

const toXml = (document: object): string =>
  `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLBuilder({ format: true, ignoreAttributes: false }).build(document)}`;

export function formatMetadata({ group, artifact }: Coordinates, unsorted: readonly string[]): string {
  const versions = sortVersions([...new Set(unsorted)]);
  const versioning = {
    latest: versions.at(-1),
    release: versions.findLast((version) => !isSnapshot(version)),
    versions: { version: versions },
    lastUpdated: new Date().toISOString().replace(/\D/g, '').slice(0, 14),
  };
  return toXml({ metadata: { groupId: group, artifactId: artifact, versioning } });
}

export function formatPom({ group, artifact, version }: Coordinates, packaging: string): string {
  const coordinates = { groupId: group, artifactId: artifact, version, packaging };
  return toXml({ project: { '@_xmlns': 'http://maven.apache.org/POM/4.0.0', modelVersion: '4.0.0', ...coordinates } });
}
