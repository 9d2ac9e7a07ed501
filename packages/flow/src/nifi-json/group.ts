import { ConfigurationError } from '@headrace/sdk';
import { DEFAULTS } from '../defaults.ts';
import type { Connection, Element, Flow, Group, Port, RemoteGroup, RemotePort } from '../flow.ts';
import type { JsonObject } from '../read/fields.ts';
import { findService } from '../services.ts';
import { componentJson, type Describe, type ExportOptions, type ResolveService, schedulingJson } from './component.ts';
import { uuidFor } from './identifiers.ts';
import { layOut, type Point } from './layout.ts';

const BACK_PRESSURE = { count: 10_000, size: '1 GB' };

function elementJson(
  { id, name, comments }: Element,
  componentType: string,
  owner?: Element,
  position?: Point,
): JsonObject {
  return {
    identifier: uuidFor(id),
    name,
    comments,
    componentType,
    groupIdentifier: owner && uuidFor(owner.id),
    position,
  };
}

function serviceResolver({ externalServices = {} }: Flow, path: readonly Group[]): ResolveService {
  const external = Object.entries(externalServices).map(([id, name]) => ({ id, name }));
  return (reference, byName) => {
    const service =
      findService(reference, path) ?? external.find(({ id, name }) => reference === id || reference === name);
    return service && (byName || service.id === reference) ? uuidFor(service.id) : undefined;
  };
}

/** `path` leads from the root down to the group to write. */
export function groupJson(
  flow: Flow,
  path: readonly Group[],
  describe: Describe,
  position: Point,
  options: ExportOptions,
): JsonObject {
  const group = path.at(-1)!;
  const { positions, bends } = layOut(group);
  const resolveService = serviceResolver(flow, path);
  const endpoints = endpointsOf(group);
  const part = (element: Element, type: string): JsonObject =>
    elementJson(element, type, group, positions.get(element.id));
  const port = (each: Port, type: string): JsonObject => ({
    ...part(each, type),
    type,
    portFunction: each.failure ? 'FAILURE' : 'STANDARD',
    allowRemoteAccess: each.remoteAccess ?? false,
    scheduledState: 'ENABLED',
    concurrentlySchedulableTaskCount: 1,
  });
  const { versioned } = group;
  return {
    ...elementJson(group, 'PROCESS_GROUP', path.at(-2), position),
    parameterContextName: group.parameterContext,
    variables: group.variables,
    flowFileConcurrency: group.concurrency ?? 'UNBOUNDED',
    flowFileOutboundPolicy: group.batchOutput ? 'BATCH_OUTPUT' : 'STREAM_WHEN_AVAILABLE',
    defaultFlowFileExpiration: DEFAULTS.expiration,
    defaultBackPressureObjectThreshold: BACK_PRESSURE.count,
    defaultBackPressureDataSizeThreshold: BACK_PRESSURE.size,
    versionedFlowCoordinates: versioned && {
      storageLocation: versioned.url,
      bucketId: versioned.bucketId,
      flowId: versioned.flowId,
      version: versioned.version,
    },
    inputPorts: group.inputPorts.map((each) => port(each, 'INPUT_PORT')),
    processors: group.processors.map((processor) => ({
      ...part(processor, 'PROCESSOR'),
      ...componentJson(processor, describe, resolveService, options),
      ...schedulingJson(processor),
    })),
    outputPorts: group.outputPorts.map((each) => port(each, 'OUTPUT_PORT')),
    funnels: group.funnels.map((funnel) => part(funnel, 'FUNNEL')),
    connections: group.connections.map((each) => ({ ...connectionJson(each, group, endpoints), bends: bends(each) })),
    controllerServices: group.services.map((service) => ({
      ...part(service, 'CONTROLLER_SERVICE'),
      ...componentJson(service, describe, resolveService, options),
      controllerServiceApis: [],
    })),
    processGroups: group.groups.map((inner) =>
      groupJson(flow, [...path, inner], describe, positions.get(inner.id)!, options),
    ),
    remoteProcessGroups: group.remoteGroups.map((remote) => ({
      ...part(remote, 'REMOTE_PROCESS_GROUP'),
      ...remoteJson(remote),
    })),
    labels: [],
  };
}

/** All that a connection in `group` may start or end at. */
function endpointsOf(group: Group): Map<string, JsonObject> {
  const ends = (owner: Element, type: string, elements: readonly Element[]): [string, JsonObject][] =>
    elements.map(({ id, name }) => [id, { id: uuidFor(id), name, type, groupId: uuidFor(owner.id) }]);
  const ports = (owner: Group | RemoteGroup, prefix: string): [string, JsonObject][] => [
    ...ends(owner, `${prefix}INPUT_PORT`, owner.inputPorts),
    ...ends(owner, `${prefix}OUTPUT_PORT`, owner.outputPorts),
  ];
  return new Map([
    ...ends(group, 'PROCESSOR', group.processors),
    ...ends(group, 'FUNNEL', group.funnels),
    ...[group, ...group.groups].flatMap((owner) => ports(owner, '')),
    ...group.remoteGroups.flatMap((owner) => ports(owner, 'REMOTE_')),
  ]);
}

function connectionJson(connection: Connection, group: Group, endpoints: ReadonlyMap<string, JsonObject>): JsonObject {
  const [source, destination] = [connection.from, connection.to].map((id) => {
    if (endpoints.has(id)) return endpoints.get(id);
    const message = `A connection in "${group.name}" joins "${id}", which is neither in that group nor a port of a group within it. NiFi cannot import that: lead it through a port.`;
    throw ConfigurationError.of('invalid-connection', message, connection.place);
  });
  return {
    ...elementJson({ id: connection.id, name: connection.name ?? '' }, 'CONNECTION', group),
    source,
    destination,
    selectedRelationships: connection.relationships.length > 0 ? connection.relationships : [''],
    flowFileExpiration: connection.expiration ?? DEFAULTS.expiration,
    backPressureObjectThreshold: BACK_PRESSURE.count,
    backPressureDataSizeThreshold: BACK_PRESSURE.size,
    loadBalanceStrategy: 'DO_NOT_LOAD_BALANCE',
    loadBalanceCompression: 'DO_NOT_COMPRESS',
    prioritizers: [],
    labelIndex: 0,
    zIndex: 0,
  };
}

function remoteJson(remote: RemoteGroup): JsonObject {
  const port = (each: RemotePort, type: string): JsonObject => ({
    ...elementJson(each, type, remote),
    remoteGroupId: uuidFor(remote.id),
    targetId: each.targetId,
    useCompression: each.compressed ?? false,
    batchSize: each.batch ?? {},
    scheduledState: 'ENABLED',
    concurrentlySchedulableTaskCount: 1,
  });
  return {
    targetUris: remote.urls.join(','),
    transportProtocol: remote.transport ?? DEFAULTS.transport,
    communicationsTimeout: remote.timeout ?? DEFAULTS.remoteTimeout,
    yieldDuration: '10 sec',
    proxyHost: remote.proxy?.host,
    proxyPort: remote.proxy?.port,
    proxyUser: remote.proxy?.user,
    inputPorts: remote.inputPorts.map((each) => port(each, 'REMOTE_INPUT_PORT')),
    outputPorts: remote.outputPorts.map((each) => port(each, 'REMOTE_OUTPUT_PORT')),
  };
}
