export const bucketLink = (bucketId) => `#/buckets/${bucketId}`;

export const flowLink = (flow, version, since) =>
  `#/flows/${flow.identifier}${version ? `/${version}` : ''}${since ? `/since/${since}` : ''}`;

export function currentPlace() {
  const [, kind, id, version, , since] = location.hash.split('/').map(encodeURIComponent);
  return { kind, id, version: Number(version) || undefined, since: Number(since) || undefined };
}

/** Draws the page anew, even if it is already at `link`. */
export function go(link = location.hash) {
  if (link === location.hash) dispatchEvent(new Event('hashchange'));
  else location.hash = link;
}
