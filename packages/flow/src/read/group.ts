import type { Connection, Group, Port, RemoteGroup, RemotePort, VersionedCoordinates } from '../flow.ts';
import { readElement, readProcessor, readService } from './components.ts';
import type { Fields } from './fields.ts';
import { endpointResolver, type Entry, type Outline, type ServiceScope, serviceScope } from './outline.ts';
import { defined } from './values.ts';

export function readGroup(outline: Outline, outerServices?: ServiceScope): Group {
  const { fields } = outline;
  const services = serviceScope(outline, outerServices);
  const resolve = endpointResolver(outline);
  const concurrency = fields.choice('flowFileConcurrency', [
    'UNBOUNDED',
    'SINGLE_FLOWFILE_PER_NODE',
    'SINGLE_BATCH_PER_NODE',
  ]);
  const outbound = fields.choice('flowFileOutboundPolicy', ['STREAM_WHEN_AVAILABLE', 'BATCH_OUTPUT']);
  return defined({
    ...readElement(outline, 'Process Group'),
    processors: outline.processors.map((entry) => readProcessor(entry, services)),
    services: outline.controllerServices.map((entry) => readService(entry, services)),
    inputPorts: outline.inputPorts.map(readPort),
    outputPorts: outline.outputPorts.map(readPort),
    funnels: outline.funnels.map((entry) => readElement(entry, 'Funnel')),
    connections: outline.connections.map((entry) => readConnection(entry, resolve)),
    groups: outline.groups.map((inner) => readGroup(inner, services)),
    remoteGroups: outline.remoteGroups.map(readRemoteGroup),
    parameterContext: fields.filled('parameterContextName'),
    variables: readVariables(fields.child('variables')),
    concurrency: concurrency === 'UNBOUNDED' ? undefined : concurrency,
    batchOutput: outbound === 'BATCH_OUTPUT' || undefined,
    versioned: readCoordinates(fields.child('versionedFlowCoordinates')),
  });
}

function readVariables(fields: Fields | undefined): Group['variables'] {
  const names = fields?.keys.filter((name) => fields.has(name)) ?? [];
  return names.length > 0 ? Object.fromEntries(names.map((name) => [name, fields!.text(name)!])) : undefined;
}

function readCoordinates(fields: Fields | undefined): VersionedCoordinates | undefined {
  if (!fields) return undefined;
  return defined({
    url: fields.filled('storageLocation') ?? fields.filled('registryUrl'),
    bucketId: fields.required('bucketId'),
    flowId: fields.required('flowId'),
    version: fields.required('version'),
  });
}

function readPort(entry: Entry): Port {
  return defined({
    ...readElement(entry, entry.identifier),
    failure: entry.fields.choice('portFunction', ['STANDARD', 'FAILURE']) === 'FAILURE' || undefined,
    remoteAccess: entry.fields.flag('allowRemoteAccess') || undefined,
  });
}

function readConnection({ id, fields }: Entry, resolve: (endpoint: Fields) => string): Connection {
  const end = (key: string): string => resolve(fields.child(key) ?? fields.fail(key, 'is missing'));
  const expiration = fields.filled('flowFileExpiration');
  return defined({
    id,
    name: fields.filled('name'),
    from: end('source'),
    to: end('destination'),
    // NiFi gives ports and funnels one relationship with no name.
    relationships: [...new Set(fields.texts('selectedRelationships'))].filter((name) => name !== ''),
    expiration: expiration && /^\s*0+\s*[a-z]+\s*$/i.test(expiration) ? undefined : expiration,
    place: fields.place,
  });
}

function readRemoteGroup(outline: Outline): RemoteGroup {
  const { fields } = outline;
  const urls = (fields.filled('targetUris') ?? fields.text('targetUri') ?? '').split(',').map((url) => url.trim());
  const host = fields.filled('proxyHost');
  return defined({
    ...readElement(outline, urls[0] || 'Remote Process Group'),
    urls: urls.filter((url) => url !== ''),
    transport: fields.choice('transportProtocol', ['RAW', 'HTTP']),
    timeout: fields.filled('communicationsTimeout'),
    proxy: host ? defined({ host, port: fields.number('proxyPort'), user: fields.filled('proxyUser') }) : undefined,
    inputPorts: outline.inputPorts.map(readRemotePort),
    outputPorts: outline.outputPorts.map(readRemotePort),
  });
}

function readRemotePort(entry: Entry): RemotePort {
  const limits = entry.fields.child('batchSize');
  const batch = defined({
    count: limits?.number('count'),
    size: limits?.filled('size'),
    duration: limits?.filled('duration'),
  });
  return defined({
    ...readElement(entry, entry.identifier),
    targetId: entry.fields.filled('targetId'),
    compressed: entry.fields.flag('useCompression') || undefined,
    batch: Object.keys(batch).length > 0 ? batch : undefined,
  });
}
