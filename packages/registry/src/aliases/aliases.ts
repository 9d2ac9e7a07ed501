import { scanMembers } from '../json-members.ts';

export interface Alias {
  readonly internal: string;
  readonly external: string;
}

const COORDINATES = 'versionedFlowCoordinates';
const URL_FIELDS = ['registryUrl', 'storageLocation'];

type Rewrite = (url: string) => string;

/** Replaces the longest prefix that ends where a part of the URL ends. Of two equal prefixes, the first wins. */
function prefixRewrite(pairs: (readonly [from: string, to: string])[]): Rewrite {
  const longestFirst = pairs.toSorted(([a], [b]) => b.length - a.length);
  return (url) => {
    const pair = longestFirst.find(([from]) => url.startsWith(from) && '/?#'.includes(url.charAt(from.length)));
    return pair ? pair[1] + url.slice(pair[0].length) : url;
  };
}

/** NiFi 1.x before 1.18 wrote no storage location, and NiFi 2 finds a nested flow by nothing else. */
function missingStorageLocation(coordinates: string, rewrite: Rewrite): string | undefined {
  const { registryUrl, storageLocation, bucketId, flowId, version } = JSON.parse(coordinates) as Record<
    string,
    unknown
  >;
  const parts = [bucketId, flowId, version];
  if (storageLocation !== undefined || typeof registryUrl !== 'string' || parts.some((part) => part == null)) return;
  const base = rewrite(registryUrl).replace(/(\/nifi-registry(-api)?)?\/?$/, '');
  const [bucket, flow, number] = parts.map(String);
  if (/^https?:\/\//.test(base)) return `${base}/nifi-registry-api/buckets/${bucket}/flows/${flow}/versions/${number}`;
}

function rewriteCoordinates(json: string, rewrite: Rewrite, complete: boolean): string {
  let result = '';
  let copied = 0;
  const splice = (start: number, end: number, text: string): void => {
    result += json.slice(copied, start) + text;
    copied = end;
  };
  scanMembers(json, ({ key, parentKey, valueStart, end }) => {
    if (parentKey === COORDINATES && URL_FIELDS.includes(key)) {
      const url: unknown = JSON.parse(json.slice(valueStart, end));
      if (typeof url === 'string' && rewrite(url) !== url) splice(valueStart, end, JSON.stringify(rewrite(url)));
    } else if (complete && key === COORDINATES && json[valueStart] === '{') {
      const location = missingStorageLocation(json.slice(valueStart, end), rewrite);
      if (location) splice(end - 1, end - 1, `,"storageLocation":${JSON.stringify(location)}`);
    }
  });
  return result + json.slice(copied);
}

/** Swaps registries' URLs for their aliases in the coordinates of versioned groups, at any depth, and back. */
export class Aliases {
  readonly #inward: Rewrite;
  readonly #outward: Rewrite;

  constructor(aliases: readonly Alias[]) {
    this.#inward = prefixRewrite(aliases.map(({ internal, external }) => [external, internal]));
    this.#outward = prefixRewrite(aliases.map(({ internal, external }) => [internal, external]));
  }

  toStored(snapshot: string): Buffer {
    return Buffer.from(rewriteCoordinates(snapshot, this.#inward, false));
  }

  toExternal(stored: Buffer): Buffer {
    // The key could also be spelt with escapes, all of which start like this.
    if (!stored.includes(COORDINATES) && !stored.includes('\\u00')) return stored;
    return Buffer.from(rewriteCoordinates(stored.toString(), this.#outward, true));
  }
}
