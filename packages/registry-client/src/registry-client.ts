import type { Bucket, FlowAddress, Snapshot, VersionedFlow, VersionMetadata } from './entities.ts';
import { type ConnectionOptions, RegistryError, send } from './http.ts';

const PRESERVE = '?preserveSourceProperties=true';
/** Registries that use revisions need one on whatever is created; the others ignore it. */
const revision = { version: 0 };

/** From a registry's address in any usual form: bare, of its page, of its API, or of something within that. */
function apiUrl(url: string): string {
  const parsed = URL.parse(url);
  if (!parsed || !/^https?:$/.test(parsed.protocol)) {
    throw new RegistryError(`"${url}" is not a registry's URL, such as http://localhost:18080.`);
  }
  parsed.pathname = `${parsed.pathname.replace(/(\/nifi-registry-api(\/.*)?|\/nifi-registry\/*|\/+)$/, '')}/nifi-registry-api`;
  parsed.search = parsed.hash = '';
  return parsed.href;
}

const bucketPath = (bucketId: string): string => `/buckets/${encodeURIComponent(bucketId)}`;
const flowPath = ({ bucketId, flowId }: FlowAddress): string =>
  `${bucketPath(bucketId)}/flows/${encodeURIComponent(flowId)}`;

/** Talks to Headrace's registry or to NiFi's. Every failure is a `RegistryError`. */
export class RegistryClient {
  readonly url: string;
  readonly #options: ConnectionOptions;

  constructor(url: string, options: ConnectionOptions = {}) {
    this.url = apiUrl(url);
    this.#options = options;
  }

  buckets(): Promise<Bucket[]> {
    return this.#json('/buckets');
  }

  flows(bucketId: string): Promise<VersionedFlow[]> {
    return this.#json(`${bucketPath(bucketId)}/flows`);
  }

  /** Newest first. */
  versions(flow: FlowAddress): Promise<VersionMetadata[]> {
    return this.#json(`${flowPath(flow)}/versions`);
  }

  snapshot(flow: FlowAddress, version: number | string = 'latest'): Promise<Snapshot> {
    return this.#json(`${flowPath(flow)}/versions/${encodeURIComponent(version)}`);
  }

  /** Exactly as the registry sends it. */
  snapshotText(flow: FlowAddress, version: number): Promise<string> {
    return send(`${this.url}${flowPath(flow)}/versions/${version}`, this.#options);
  }

  /** One that has an identifier is a copy, and keeps that and its time. */
  createBucket(bucket: Partial<Bucket>): Promise<Bucket> {
    return this.#json(`/buckets${bucket.identifier ? PRESERVE : ''}`, JSON.stringify({ ...bucket, revision }));
  }

  /** One that has an identifier is a copy, and keeps that and its time. */
  createFlow(bucketId: string, flow: Partial<VersionedFlow>): Promise<VersionedFlow> {
    const body = JSON.stringify({ ...flow, bucketIdentifier: bucketId, type: 'Flow', revision });
    return this.#json(`${bucketPath(bucketId)}/flows${flow.identifier ? PRESERVE : ''}`, body);
  }

  /** Commits a flow definition as the next version. */
  async commit(flow: FlowAddress, definition: object, comments?: string): Promise<VersionMetadata> {
    const snapshotMetadata = { bucketIdentifier: flow.bucketId, flowIdentifier: flow.flowId, version: -1, comments };
    const body = JSON.stringify({ ...definition, snapshotMetadata, flow: undefined, bucket: undefined });
    return (await this.#json<Snapshot>(`${flowPath(flow)}/versions`, body)).snapshotMetadata;
  }

  /** Commits another registry's `snapshotText` under its own number, author and time. */
  async commitCopy(flow: FlowAddress, snapshot: string): Promise<void> {
    await send(`${this.url}${flowPath(flow)}/versions${PRESERVE}`, this.#options, snapshot);
  }

  async #json<T>(path: string, body?: string): Promise<T> {
    const text = await send(this.url + path, this.#options, body);
    try {
      return JSON.parse(text) as T;
    } catch {
      throw new RegistryError(`${this.url + path} did not answer with JSON. Check that this is a registry's URL.`);
    }
  }
}
