import type { Flow, Group, Processor, RemoteGroup, RemotePort } from '../flow.ts';
import { allGroups } from '../groups.ts';

const TYPES = {
  inputPorts: 'org.apache.nifi.remote.RemoteInputPort',
  outputPorts: 'org.apache.nifi.remote.RemoteOutputPort',
};

/** The same flow with a processor in place of each connected port of a remote group, so that it runs like any other. */
export function withRemotePortsAsProcessors(flow: Flow): Flow {
  const groups = allGroups(flow.root);
  const remoteGroups = groups.flatMap((group) => group.remoteGroups);
  if (remoteGroups.length === 0) return flow;
  const connected = new Set(groups.flatMap(({ connections }) => connections.flatMap(({ from, to }) => [from, to])));
  const sources = new Set(remoteGroups.flatMap(({ outputPorts }) => outputPorts.map(({ id }) => id)));

  const processorsOf = (remote: RemoteGroup): Processor[] =>
    (['inputPorts', 'outputPorts'] as const).flatMap((kind) =>
      remote[kind].filter(({ id }) => connected.has(id)).map((port) => asProcessor(TYPES[kind], remote, port)),
    );
  const rewrite = (group: Group): Group => ({
    ...group,
    processors: [...group.processors, ...group.remoteGroups.flatMap(processorsOf)],
    connections: group.connections.map((connection) =>
      sources.has(connection.from) ? { ...connection, relationships: ['success'] } : connection,
    ),
    groups: group.groups.map(rewrite),
    remoteGroups: [],
  });
  return { ...flow, root: rewrite(flow.root) };
}

function asProcessor(type: string, { urls, timeout, proxy }: RemoteGroup, port: RemotePort): Processor {
  const settings = {
    URLs: urls.join(','),
    'Port Name': port.name,
    'Port Identifier': port.targetId ?? port.id,
    'Communications Timeout': timeout,
    'Use Compression': port.compressed,
    'Batch Count': port.batch?.count,
    'Batch Size': port.batch?.size,
    'Batch Duration': port.batch?.duration,
    'Proxy Host': proxy?.host,
    'Proxy Port': proxy?.port,
    'Proxy User': proxy?.user,
  };
  return {
    id: port.id,
    name: port.name,
    type,
    properties: Object.fromEntries(
      Object.entries(settings).map(([name, value]) => [name, value ? String(value) : null]),
    ),
    autoTerminated: [],
    get place() {
      return port.place;
    },
  };
}
