import { describeError } from '@headrace/sdk';
import type { FlowAddress, ProcessGroup, Snapshot } from './entities.ts';
import { type ConnectionOptions, RegistryError } from './http.ts';
import { RegistryClient } from './registry-client.ts';

const MAX_NESTING = 32;

/** What a versioned group keeps from the flow that holds it. All else comes from its own flow. */
const PLACEMENT = [
  'identifier',
  'instanceIdentifier',
  'groupIdentifier',
  'name',
  'position',
  'scheduledState',
  'parameterContextName',
  'versionedFlowCoordinates',
];

export interface FlowCoordinates extends FlowAddress {
  /** The registry's, with or without `/nifi-registry-api`. */
  readonly url: string;
  /** The latest unless given. */
  readonly version?: number | string | undefined;
}

/** Reads a URL such as `…/nifi-registry-api/buckets/B/flows/F`, which may go on with `/versions/N`. */
export function parseFlowUrl(url: string): FlowCoordinates | undefined {
  const match = /\/nifi-registry-api\/buckets\/([\w.-]+)\/flows\/([\w.-]+)(?:\/versions\/(\d+|latest))?\/?$/.exec(url);
  return match ? { url, bucketId: match[1]!, flowId: match[2]!, version: match[3] } : undefined;
}

const hasContents = (group: ProcessGroup): boolean =>
  ['processors', 'processGroups', 'inputPorts', 'outputPorts'].some(
    (list) => (group[list] as unknown[] | undefined)?.length,
  );

/** Where to fetch a group from; nowhere if it is not versioned, or is whole and belongs to another kind of registry. */
function coordinatesOf(group: ProcessGroup, ownUrl: string): FlowCoordinates | undefined {
  if (!group.versionedFlowCoordinates) return undefined;
  const { storageLocation, registryUrl, bucketId, flowId, version } = group.versionedFlowCoordinates;
  const location = storageLocation ?? registryUrl;
  if (
    location &&
    /^https?:\/\//i.test(location) &&
    (!storageLocation || location.includes('/nifi-registry-api') || !hasContents(group))
  ) {
    return { url: location, bucketId, flowId, version };
  }
  if (hasContents(group)) return undefined;
  if (!location) return { url: ownUrl, bucketId, flowId, version };
  throw new RegistryError(
    `It is stored at "${location}", which is not a URL. If that is an alias, add it to the registry's alias file.`,
  );
}

/**
 * Fetches a version of a flow with the contents of its versioned groups, at any depth and from whichever registries
 * they name, and with the parameter contexts that those use. The token goes to the first registry only.
 */
export function fetchFlow(coordinates: FlowCoordinates, options: ConnectionOptions = {}): Promise<Snapshot> {
  const fetched = new Map<string, Promise<Snapshot>>();

  async function resolve(flow: FlowCoordinates, within: readonly string[]): Promise<Snapshot> {
    const isHome = URL.parse(flow.url)?.origin === URL.parse(coordinates.url)?.origin;
    const client = new RegistryClient(flow.url, isHome ? options : { tls: options.tls });
    const key = [client.url, flow.bucketId, flow.flowId, flow.version].join(' ');
    if (within.includes(key))
      throw new RegistryError(`Version ${flow.version} of the flow ${flow.flowId} contains itself.`);
    if (within.length > MAX_NESTING)
      throw new RegistryError(`Versioned groups are nested more than ${MAX_NESTING} deep.`);
    if (!fetched.has(key)) fetched.set(key, client.snapshot(flow, flow.version));
    const snapshot = await fetched.get(key)!;
    let { parameterContexts, externalControllerServices } = snapshot;

    async function fill(group: ProcessGroup): Promise<ProcessGroup> {
      let nested: Snapshot | undefined;
      try {
        const source = coordinatesOf(group, client.url);
        nested = source && (await resolve(source, [...within, key]));
      } catch (error) {
        throw new RegistryError(`Versioned group "${group.name}": ${describeError(error)}`);
      }
      if (!nested) return fillChildren(group);
      parameterContexts = { ...nested.parameterContexts, ...parameterContexts };
      externalControllerServices = { ...nested.externalControllerServices, ...externalControllerServices };
      const placement = PLACEMENT.flatMap((field) => (group[field] == null ? [] : [[field, group[field]] as const]));
      return { ...group, ...nested.flowContents, ...Object.fromEntries(placement) };
    }

    async function fillChildren(group: ProcessGroup): Promise<ProcessGroup> {
      if (!group.processGroups) return group;
      const processGroups: ProcessGroup[] = [];
      for (const child of group.processGroups) processGroups.push(await fill(child));
      return { ...group, processGroups };
    }

    if (!snapshot.flowContents) throw new RegistryError(`${client.url} sent the flow ${flow.flowId} without contents.`);
    const flowContents = await fillChildren(snapshot.flowContents);
    return { ...snapshot, flowContents, parameterContexts, externalControllerServices };
  }

  return resolve(coordinates, []);
}
